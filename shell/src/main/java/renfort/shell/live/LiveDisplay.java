package renfort.shell.live;

import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;
import renfort.api.Renderer;
import renfort.api.RendererProvider;
import renfort.api.scene.Scene;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Experiment;
import renfort.engine.views.RendererHandle;
import renfort.engine.views.Renderers;
import renfort.shell.console.LentTerminal;
import renfort.shell.session.Invocation;

/** A renderer for a moving display, with the terminal lent to it if it has no window, and the keys of either. */
public final class LiveDisplay implements AutoCloseable {
    private final @Nullable LentTerminal terminal;
    private final RendererHandle renderer;
    private RendererProvider.@Nullable Screen drawnOn;

    public LiveDisplay(Invocation call, Draft draft) {
        Experiment chosen = Renderers.chosen(draft, call.catalog());
        if (!Renderers.provider(chosen).extensions().isEmpty()) {
            throw new InputException(chosen.plugin(Slot.RENDERER) + " only writes files; 'record' uses it");
        } else if (call.options().json() && !Renderers.provider(chosen).opensWindow()) {
            throw new InputException("--json and a moving display cannot share the terminal");
        }
        LentTerminal lent =
                Renderers.provider(chosen).opensWindow() ? null : call.console().lend();
        terminal = lent;
        try {
            renderer = new RendererHandle(
                    chosen, lent == null ? call.console()::screen : lent::screen, OutputStream.nullOutputStream(), "");
        } catch (RuntimeException e) {
            if (lent != null) {
                lent.close();
            }
            throw e;
        }
    }

    void frame(List<Scene> scenes, String... caption) {
        drawnOn = terminal == null ? null : terminal.screen();
        renderer.frame(new Renderer.Frame(scenes, List.of(caption), 0));
    }

    /** Whether the terminal's size has changed since the last frame. A window repaints itself. */
    boolean wasResized() {
        return terminal != null && !terminal.screen().equals(drawnOn);
    }

    public boolean hasKeys() {
        return terminal == null || terminal.hasKeys();
    }

    Optional<String> key() {
        return terminal == null ? renderer.key() : terminal.key();
    }

    @Override
    public void close() {
        try (terminal) {
            renderer.close();
        }
    }
}
