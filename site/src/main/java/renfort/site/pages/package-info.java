/**
 * Makes each page from a template. The templates, the style and the phrases of each language are resources of this
 * package.
 */
package renfort.site.pages;
