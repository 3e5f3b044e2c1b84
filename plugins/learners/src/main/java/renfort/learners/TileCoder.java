package renfort.learners;

import java.util.Arrays;
import java.util.stream.Stream;
import renfort.api.Features;
import renfort.api.setting.Range;

/** Overlapping grids over some features, offset by odd multiples as Sutton and Barto advise (9.5.4). */
final class TileCoder {
    private final Features source;
    private final Range[] bounds;
    private final int tilings;
    private final int tiles;
    private final double[] features;

    TileCoder(Features source, int tilings, int tiles) {
        this.source = source;
        this.tilings = tilings;
        this.tiles = tiles;
        bounds = source.bounds().toArray(Range[]::new);
        features = new double[bounds.length];
    }

    /** The tiles in all. An offset grid needs one more in each direction to cover the range. */
    double size() {
        return Stream.of(bounds).mapToDouble(range -> tiles + 1).reduce(tilings, (a, b) -> a * b);
    }

    /** Writes the one active tile of each tiling. */
    void encode(int state, int[] active) {
        source.features(state, features);
        Arrays.setAll(active, tiling -> tiling);
        for (int i = 0; i < bounds.length; i++) {
            double share = (features[i] - bounds[i].min()) / (bounds[i].max() - bounds[i].min());
            int fine = (int) (Math.max(0, Math.min(1, share)) * tiles * tilings);
            for (int tiling = 0; tiling < tilings; tiling++) {
                active[tiling] = active[tiling] * (tiles + 1) + (fine + tiling * (2 * i + 1) % tilings) / tilings;
            }
        }
    }
}
