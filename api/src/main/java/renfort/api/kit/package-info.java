/** What several plugins would otherwise each write. Nothing here is compulsory. */
package renfort.api.kit;
