package renfort.graphics;

import java.util.List;
import renfort.api.Renderer;
import renfort.api.RendererProvider;
import renfort.api.kit.Described;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;

/** Writes stills as PNG and moving displays as GIF, with no display and no fonts. */
public final class ImageRenderer extends Described implements RendererProvider {
    /** In pixels. A large graph would otherwise fill the memory. */
    private static final double LONGEST_SIDE = 6000;

    private static final Parameter<Double> SCALE =
            Parameter.number("scale", 1, new Range(0.1, 4), "the size of a GIF; a PNG is twice that, for print");

    public ImageRenderer() {
        super("image", "Draws in .png and animated .gif files", SCALE);
    }

    @Override
    public List<String> extensions() {
        return List.of("png", "gif");
    }

    @Override
    public Renderer create(Request request) {
        double scale = request.get(SCALE);
        if (request.extension().equals("gif")) {
            return new Gif(request.file(), scale);
        }
        return new StillFile(picture -> {
            double fine = Math.min(2 * scale, LONGEST_SIDE / Math.max(picture.width(), picture.height()));
            int width = (int) Math.ceil(fine * picture.width());
            int height = (int) Math.ceil(fine * picture.height());
            Images.writePng(Images.fitted(picture, width, height), request.file());
        });
    }
}
