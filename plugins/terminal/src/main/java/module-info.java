import org.jspecify.annotations.NullMarked;

/** Scenes drawn with characters. */
@NullMarked
module renfort.terminal {
    requires static org.jspecify;
    requires renfort.api;

    provides renfort.api.RendererProvider with
            renfort.terminal.TerminalRenderer;
}
