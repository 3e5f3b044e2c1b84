package renfort.graphics;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.util.List;
import renfort.api.Renderer;
import renfort.api.RendererProvider;
import renfort.api.kit.Described;
import renfort.api.scene.Board;
import renfort.api.scene.Chart;
import renfort.api.scene.Graph;
import renfort.api.scene.Scene;
import renfort.api.scene.Sheet;

/** Writes a scene as a self-contained SVG picture. */
public final class SvgRenderer extends Described implements RendererProvider {
    public SvgRenderer() {
        super("svg", "Draws maps, curves and chains in .svg files");
    }

    @Override
    public List<String> extensions() {
        return List.of("svg");
    }

    @Override
    public Renderer create(Request request) {
        return scene -> {
            var out = new PrintStream(request.file(), false, UTF_8);
            out.print(draw(scene).document(scene.title()));
            out.flush();
        };
    }

    private static Svg draw(Scene scene) {
        if (scene instanceof Graph graph) {
            return GraphPicture.of(graph);
        } else if (scene instanceof Chart chart) {
            return ChartPicture.of(chart);
        }
        return scene instanceof Board board ? GridPicture.of(board) : GridPicture.of((Sheet) scene);
    }
}
