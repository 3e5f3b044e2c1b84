/** Reads {@code site.json}, and keeps what is private off the page. */
package renfort.site.project;
