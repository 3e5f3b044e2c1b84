package renfort.terminal;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import renfort.api.Renderer;
import renfort.api.RendererProvider;
import renfort.api.kit.Described;
import renfort.api.kit.PlainText;
import renfort.api.scene.Board;
import renfort.api.scene.Chart;
import renfort.api.scene.Graph;
import renfort.api.scene.Picture;
import renfort.api.scene.Scene;
import renfort.api.scene.Sheet;
import renfort.api.setting.Parameter;

/** Prints scenes as text, with colour and Unicode where the screen has them. Frames are redrawn in place. */
public final class TerminalRenderer extends Described implements RendererProvider {
    private static final Parameter<Boolean> COLOUR =
            Parameter.flag("colour", true, "use colours where the terminal has them");
    private static final Parameter<Boolean> ASCII = Parameter.flag("ascii", false, "draw with ASCII characters only");
    private static final Parameter<Integer> CHART_HEIGHT =
            Parameter.integer("chart-height", 9, 3, 100, "the lines that a curve takes");
    private static final int TALLEST_STILL = 100;
    private static final int LEAST_FOR_A_SCENE = 7;
    private static final int TALLEST_PLAIN_FRAME = 24;

    public TerminalRenderer() {
        super("terminal", "Draws maps, curves and games with characters", COLOUR, ASCII, CHART_HEIGHT);
    }

    @Override
    public Renderer create(Request request) {
        return new Printer(request);
    }

    private record Printer(Request request) implements Renderer {
        @Override
        public void show(Scene scene) {
            Screen screen = request.screen();
            lines(scene, screen, TALLEST_STILL).forEach(screen.out()::println);
            screen.out().flush();
        }

        @Override
        public void frame(Frame frame) {
            Screen screen = request.screen();
            int rows = screen.rows() > 0 ? screen.rows() : TALLEST_PLAIN_FRAME;
            int room = Math.max(1, rows - frame.caption().size());
            List<String> lines = new ArrayList<>();
            for (int i = 0; i < frame.scenes().size(); i++) {
                int left = room - lines.size();
                int later = frame.scenes().size() - 1 - i;
                lines.addAll(lines(
                        frame.scenes().get(i), screen, Math.max(left / (later + 1), left - LEAST_FOR_A_SCENE * later)));
            }
            List<String> all = Stream.concat(
                            lines.stream().limit(room), frame.caption().stream().map(PlainText::of))
                    .limit(rows)
                    .toList();
            // Home, then each line cleared to its end, then all that is below: nothing flickers.
            screen.out()
                    .print(
                            screen.rows() > 0
                                    ? "\033[H" + String.join("\033[K\r\n", all) + "\033[J"
                                    : String.join("\n", all) + "\n\n");
            screen.out().flush();
        }

        private List<String> lines(Scene scene, Screen screen, int rows) {
            var ink = new Ink(screen.colour() && request.get(COLOUR), screen.unicode() && !request.get(ASCII));
            List<String> lines = new ArrayList<>(
                    scene.title().isEmpty() ? List.of() : List.of(ink.bold(PlainText.of(scene.title()))));
            int room = Math.max(1, rows - lines.size());
            Scene shown = scene instanceof Picture picture
                            && picture.cells().isPresent()
                            && !(picture.hasDepth() && ink.colour() && ink.unicode())
                    ? picture.cells().get()
                    : scene;
            if (shown instanceof Board board) {
                lines.addAll(BoardText.lines(board, screen.columns(), room, ink));
            } else if (shown instanceof Chart chart) {
                lines.addAll(ChartText.lines(
                        chart, screen.columns(), Math.max(2, Math.min(room - 2, request.get(CHART_HEIGHT))), ink));
            } else if (shown instanceof Picture picture) {
                lines.addAll(PixelText.lines(picture, screen.columns(), Math.min(room, 40), ink));
            } else if (shown instanceof Sheet sheet) {
                lines.addAll(ListText.lines(sheet, ink));
            } else if (shown instanceof Graph graph) {
                lines.addAll(ListText.lines(graph, ink));
            }
            return lines;
        }
    }
}
