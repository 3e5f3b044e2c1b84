package renfort.api;

import java.io.PrintWriter;
import renfort.api.setting.Settings;

/** Makes renderers. */
public interface RendererProvider extends Provider {
    Renderer create(Request request);

    /** The parameters' values, and what else a renderer may take. */
    interface Request extends Settings {
        Screen screen();
    }

    /**
     * The text output that the shell lends.
     *
     * @param colour whether it takes ANSI colours
     * @param unicode whether it shows more than ASCII
     */
    record Screen(PrintWriter out, int columns, boolean colour, boolean unicode) {}
}
