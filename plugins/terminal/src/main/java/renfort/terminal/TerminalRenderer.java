package renfort.terminal;

import java.util.List;
import renfort.api.Renderer;
import renfort.api.RendererProvider;
import renfort.api.kit.PlainText;
import renfort.api.scene.Board;
import renfort.api.scene.Chart;
import renfort.api.setting.Parameter;

/** Prints scenes as text, with colour and Unicode where the screen has them. */
public final class TerminalRenderer implements RendererProvider {
    private static final Parameter<Boolean> COLOUR =
            Parameter.flag("colour", true, "use colours where the terminal has them");
    private static final Parameter<Boolean> ASCII = Parameter.flag("ascii", false, "draw with ASCII characters only");
    private static final Parameter<Integer> CHART_HEIGHT =
            Parameter.integer("chart-height", 9, 3, 100, "the lines that a curve takes");

    @Override
    public String id() {
        return "terminal";
    }

    @Override
    public String summary() {
        return "Draws maps and curves with characters";
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(COLOUR, ASCII, CHART_HEIGHT);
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
            }
            screen.out().flush();
        };
    }
}
