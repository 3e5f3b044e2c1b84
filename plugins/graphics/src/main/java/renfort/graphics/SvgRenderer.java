package renfort.graphics;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.util.List;
import renfort.api.Renderer;
import renfort.api.RendererProvider;
import renfort.api.kit.Described;

/** Writes a still as a self-contained SVG picture. Of a moving display it keeps the last frame. */
public final class SvgRenderer extends Described implements RendererProvider {
    public SvgRenderer() {
        super("svg", "Draws stills in .svg files");
    }

    @Override
    public List<String> extensions() {
        return List.of("svg");
    }

    @Override
    public Renderer create(Request request) {
        return new StillFile(picture -> {
            var out = new PrintStream(request.file(), false, UTF_8);
            out.print(Svg.of(picture));
            out.flush();
        });
    }
}
