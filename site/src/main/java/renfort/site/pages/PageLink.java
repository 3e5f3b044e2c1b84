package renfort.site.pages;

/** A link to a page of the site. */
record PageLink(String file, String label) {}
