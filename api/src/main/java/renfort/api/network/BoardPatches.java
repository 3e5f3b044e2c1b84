package renfort.api.network;

import java.util.List;
import renfort.api.vector.BatchLearnerProvider;

/**
 * Cuts observed boards into 3×3 patches, which makes a convolution a dense layer. Boards of a game differ in few places,
 * so on planes of 0 and 1 each distinct patch is kept once a batch, and all later work on it is shared.
 */
final class BoardPatches extends Layer {
    private static final int MOST_PLANES_IN_A_KEY = Long.SIZE / 9;

    final Places places;
    private final int planes;
    private final int cells;
    // By cell and lane, a bit for each plane of that cell and of the two after it.
    private int[][] triples = {};
    private final float[] packed;
    // From a patch's bits to its row, and to its number at the place under way.
    private final KeyNumbers rows = new KeyNumbers();
    private final KeyNumbers numbers = new KeyNumbers();

    BoardPatches(BatchLearnerProvider.Request request, Rows in) {
        super(in, new Rows(request, 9 * request.observations().shape().get(0), false));
        List<Integer> shape = request.observations().shape();
        planes = shape.get(0);
        cells = shape.get(1) * shape.get(2);
        places = new Places(shape.get(1) - 2, shape.get(2) - 2);
        packed = new float[cells];
    }

    @Override
    void forward() {
        out.allow((long) in.count * places.count());
        places.clear(in.count);
        out.count = 0;
        boolean shares = planes <= MOST_PLANES_IN_A_KEY && readBits();
        for (int place = 0; place < places.count(); place++) {
            if (shares) {
                share(place);
            } else {
                for (int lane = 0; lane < in.count; lane++) {
                    places.all[place].numberOf[lane] = places.all[place].add(cut(lane, place));
                }
            }
        }
    }

    /** False if some number is neither 0 nor 1. */
    private boolean readBits() {
        if (triples.length == 0 || triples[0].length < in.count) {
            triples = new int[cells][in.count];
        }
        rows.clear(in.count * places.count());
        for (int lane = 0; lane < in.count; lane++) {
            if (!KERNELS.pack(in.values[lane], planes, cells, packed)) {
                return false;
            }
            int triple = 0;
            for (int cell = cells - 1; cell >= 0; cell--) {
                triple = (triple << 7 | (int) packed[cell]) & 0x1fffff;
                triples[cell][lane] = triple;
            }
        }
        return true;
    }

    private void share(int place) {
        int[] top = triples[places.corner(place)];
        int[] middle = triples[places.corner(place) + places.offset(3)];
        int[] bottom = triples[places.corner(place) + places.offset(6)];
        Place here = places.all[place];
        numbers.clear(2 * in.count);
        // Until its row is known, a number holds one of the lanes that have it.
        for (int lane = 0; lane < in.count; lane++) {
            here.numberOf[lane] = numbers.of(key(top, middle, bottom, lane));
            here.rows[here.numberOf[lane]] = lane;
        }
        here.count = numbers.count;
        for (int number = 0; number < here.count; number++) {
            int lane = here.rows[number];
            here.rows[number] = rows.of(key(top, middle, bottom, lane));
            if (here.rows[number] == out.count) {
                cut(lane, place);
            }
        }
    }

    private static long key(int[] top, int[] middle, int[] bottom, int lane) {
        return (long) top[lane] << 42 | (long) middle[lane] << 21 | bottom[lane];
    }

    /** Copies a patch into a new row, by plane, row and column. */
    private int cut(int lane, int place) {
        float[] board = in.values[lane];
        float[] patch = out.values[out.count];
        int corner = places.corner(place);
        for (int plane = 0, k = 0; plane < planes; plane++) {
            for (int row = 0; row < 3; row++, k += 3) {
                int cell = plane * cells + corner + row * (places.columns + 2);
                patch[k] = board[cell];
                patch[k + 1] = board[cell + 1];
                patch[k + 2] = board[cell + 2];
            }
        }
        return out.count++;
    }

    @Override
    void backward() {
        // Observations have no gradient.
    }

    @Override
    void write(CProgram program) {
        program.stage(places.count(), out.width, """
                for (p = 0; p < $places; p++)
                    for (k = 0; k < $width; k++)
                        $out[p * $width + k] = $in[k / 9 * %1$s + (p / %2$s + k %% 9 / 3) * (%2$s + 2) + p %% %2$s + k %% 3];
                """.formatted(cells, places.columns));
    }
}
