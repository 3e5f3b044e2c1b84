package renfort.site.pages;

/** A name in a legend, and its colour as CSS. */
record Swatch(String name, String colour) {}
