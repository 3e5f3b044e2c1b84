import org.jspecify.annotations.NullMarked;

/** Builds a team's static project page. It prints nothing. Start at {@link renfort.site.Site}. */
@NullMarked
module renfort.site {
    requires static org.jspecify;
    requires transitive renfort.engine;
    requires com.samskivert.jmustache;
    requires jdk.httpserver;
    requires org.commonmark;
    requires org.commonmark.ext.gfm.tables;
    requires org.commonmark.ext.heading.anchor;

    exports renfort.site;

    // The templates read its records.
    opens renfort.site.pages to
            com.samskivert.jmustache;
}
