/** Writes a built site in its folder, and touches nothing there that it did not write. */
package renfort.site.output;
