package renfort.api.scene;

import java.util.List;
import java.util.Optional;

/**
 * Layers painted back to front. The origin is at the top left, and a unit is about a pixel at a comfortable size.
 *
 * @param camera how far the view has moved to the right
 * @param cells the same view as a board. A terminal prefers it, unless it has colour and the picture has depth
 */
public record Picture(
        String title, double width, double height, double camera, List<Layer> layers, Optional<Board> cells)
        implements Scene {
    public Picture {
        layers = List.copyOf(layers);
    }

    /** Whether some layer moves at another rate than the ground, which cells cannot show. */
    public boolean hasDepth() {
        return layers.stream().anyMatch(layer -> layer.parallax() != 1);
    }

    /** A still view of one layer. */
    public static Picture of(double width, double height, List<Mark> marks) {
        return new Picture("", width, height, 0, List.of(new Layer(1, 1, marks)), Optional.empty());
    }

    /** Marks that share an opacity, and move with the camera by a factor: 0 is the sky, 1 the ground. */
    public record Layer(double opacity, double parallax, List<Mark> marks) {
        public Layer {
            marks = List.copyOf(marks);
        }
    }
}
