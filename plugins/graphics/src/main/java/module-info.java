import org.jspecify.annotations.NullMarked;

/** Scenes drawn in files. */
@NullMarked
module renfort.graphics {
    requires static org.jspecify;
    requires renfort.api;

    provides renfort.api.RendererProvider with
            renfort.graphics.SvgRenderer;
}
