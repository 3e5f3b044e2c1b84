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

    /** Whether it has a window and keys of its own. It then gets the moving displays, and stills stay in the terminal. */
    default boolean opensWindow() {
        return false;
    }

    /** The parameters' values, and what else a renderer may take. */
    interface Request extends Settings {
        /** Ask at each frame, since a terminal may be resized. */
        Screen screen();

        /** Where a renderer that has extensions writes, at the latest when it is closed. */
        OutputStream file();

        /** Which of those extensions the file has. */
        String extension();
    }

    /**
     * The text output that the shell lends.
     *
     * @param rows 0 unless the renderer has the whole terminal, and may move its cursor
     * @param colour whether it takes ANSI colours
     * @param unicode whether it shows more than ASCII
     */
    record Screen(PrintWriter out, int columns, int rows, boolean colour, boolean unicode) {}
}
