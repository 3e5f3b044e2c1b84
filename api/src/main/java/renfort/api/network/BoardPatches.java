package renfort.api.network;

import java.util.Arrays;
import java.util.List;
import renfort.api.vector.BatchLearnerProvider;

/**
 * Cuts observed boards into 3×3 patches, which makes a convolution a dense layer. Boards of a game differ in few places,
 * so on planes of 0 and 1 each distinct patch is kept once a batch, and all later work on it is shared.
 */
final class BoardPatches extends Layer {
    private static final int MOST_PLANES_IN_A_KEY = Long.SIZE / 9;
    private static final int ONE = Float.floatToRawIntBits(1);

    final Places places;
    private final int planes;
    private final int cells;
    // By cell and lane, a bit for each plane of that cell and of the two after it.
    private int[][] triples = {};
    private final int[] bitsOfLane;
    // Open addressing, from a patch's bits to its row. A free slot has the row -1.
    private long[] keys = {};
    private int[] rows = {};

    BoardPatches(BatchLearnerProvider.Request request, Rows in) {
        super(in, new Rows(request, 9 * request.observations().shape().get(0), false));
        List<Integer> shape = request.observations().shape();
        planes = shape.get(0);
        cells = shape.get(1) * shape.get(2);
        places = new Places(shape.get(1) - 2, shape.get(2) - 2);
        bitsOfLane = new int[cells];
    }

    @Override
    void forward() {
        out.allow((long) in.count * places.count());
        places.resize(in.count);
        out.count = 0;
        boolean shares = planes <= MOST_PLANES_IN_A_KEY && readBits();
        for (int place = 0; place < places.count(); place++) {
            if (shares) {
                share(place);
            } else {
                for (int lane = 0; lane < in.count; lane++) {
                    places.rowOf[place][lane] = cut(lane, place);
                }
            }
        }
    }

    /** False if some number is neither 0 nor 1. */
    private boolean readBits() {
        if (triples.length == 0 || triples[0].length < in.count) {
            triples = new int[cells][in.count];
            keys = new long[Math.multiplyExact(2, Integer.highestOneBit(out.values.length + out.values.length / 2))];
            rows = new int[keys.length];
        }
        Arrays.fill(rows, -1);
        int others = 0;
        for (int lane = 0; lane < in.count; lane++) {
            Arrays.fill(bitsOfLane, 0);
            for (int plane = 0; plane < planes; plane++) {
                others |= readPlane(in.values[lane], plane);
            }
            int triple = 0;
            for (int cell = cells - 1; cell >= 0; cell--) {
                triple = (triple << 7 | bitsOfLane[cell]) & 0x1fffff;
                triples[cell][lane] = triple;
            }
        }
        return others == 0;
    }

    /** Returns 0 if the plane holds nothing but 0 and 1. */
    private int readPlane(float[] board, int plane) {
        int others = 0;
        int start = plane * cells;
        for (int cell = 0; cell < cells; cell++) {
            int number = Float.floatToRawIntBits(board[start + cell]);
            if (number != 0) {
                others |= number ^ ONE;
                bitsOfLane[cell] |= 1 << plane;
            }
        }
        return others;
    }

    private void share(int place) {
        int[] top = triples[places.corner(place)];
        int[] middle = triples[places.corner(place) + places.offset(3)];
        int[] bottom = triples[places.corner(place) + places.offset(6)];
        int[] rowOf = places.rowOf[place];

        int shift = Long.numberOfLeadingZeros(keys.length - 1);
        for (int lane = 0; lane < in.count; lane++) {
            long key = (long) top[lane] << 42 | (long) middle[lane] << 21 | bottom[lane];
            int slot = (int) ((key * 0x9e3779b97f4a7c15L) >>> shift);
            while (rows[slot] >= 0 && keys[slot] != key) {
                slot = (slot + 1) & (keys.length - 1);
            }
            if (rows[slot] < 0) {
                keys[slot] = key;
                rows[slot] = cut(lane, place);
            }
            rowOf[lane] = rows[slot];
        }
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
