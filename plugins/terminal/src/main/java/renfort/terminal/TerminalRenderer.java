package renfort.terminal;

import renfort.api.Renderer;
import renfort.api.RendererProvider;
import renfort.api.kit.Described;
import renfort.api.kit.PlainText;
import renfort.api.scene.Board;
import renfort.api.scene.Chart;
import renfort.api.scene.Graph;
import renfort.api.scene.Sheet;
import renfort.api.setting.Parameter;

/** Prints scenes as text, with colour and Unicode where the screen has them. */
public final class TerminalRenderer extends Described implements RendererProvider {
    private static final Parameter<Boolean> COLOUR =
            Parameter.flag("colour", true, "use colours where the terminal has them");
    private static final Parameter<Boolean> ASCII = Parameter.flag("ascii", false, "draw with ASCII characters only");
    private static final Parameter<Integer> CHART_HEIGHT =
            Parameter.integer("chart-height", 9, 3, 100, "the lines that a curve takes");

    public TerminalRenderer() {
        super("terminal", "Draws maps and curves with characters", COLOUR, ASCII, CHART_HEIGHT);
    }

    @Override
    public Renderer create(Request request) {
        Screen screen = request.screen();
        var ink = new Ink(screen.colour() && request.get(COLOUR), screen.unicode() && !request.get(ASCII));
        return scene -> {
            if (!scene.title().isEmpty()) {
                screen.out().println(ink.bold(PlainText.of(scene.title())));
            }
            if (scene instanceof Board board) {
                BoardText.lines(board, screen.columns(), ink).forEach(screen.out()::println);
            } else if (scene instanceof Chart chart) {
                ChartText.lines(chart, screen.columns(), request.get(CHART_HEIGHT), ink)
                        .forEach(screen.out()::println);
            } else if (scene instanceof Sheet sheet) {
                ListText.lines(sheet, ink).forEach(screen.out()::println);
            } else if (scene instanceof Graph graph) {
                ListText.lines(graph, ink).forEach(screen.out()::println);
            }
            screen.out().flush();
        };
    }
}
