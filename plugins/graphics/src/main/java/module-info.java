import org.jspecify.annotations.NullMarked;

/** Scenes drawn in files, and in a window. */
@NullMarked
module renfort.graphics {
    requires static org.jspecify;
    requires java.desktop;
    requires renfort.api;

    provides renfort.api.RendererProvider with
            renfort.graphics.ImageRenderer,
            renfort.graphics.SvgRenderer,
            renfort.graphics.WindowRenderer;
}
