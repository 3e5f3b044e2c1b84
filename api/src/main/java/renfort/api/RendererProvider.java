package renfort.api;

import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.List;
import renfort.api.setting.Settings;

/** Makes renderers. */
public interface RendererProvider extends Provider {
    Renderer create(Request request);

    /** The kinds of file that it writes, such as {@code svg}; none if it draws on the screen. */
    default List<String> extensions() {
        return List.of();
    }

    /** The parameters' values, and what else a renderer may take. */
    interface Request extends Settings {
        Screen screen();

        /** Where a renderer that has extensions writes its one scene. */
        OutputStream file();
    }

    /**
     * The text output that the shell lends.
     *
     * @param colour whether it takes ANSI colours
     * @param unicode whether it shows more than ASCII
     */
    record Screen(PrintWriter out, int columns, boolean colour, boolean unicode) {}
}
