/** The built-in wrappers. */
package renfort.wrappers;
