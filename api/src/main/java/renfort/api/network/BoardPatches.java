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

    final Places places;
    private final int planes;
    private final int cells;
    // By cell and lane, a bit for each plane of that cell and of the two after it.
    private int[][] triples = {};
    private final float[] packed;
    private final KeyNumbers numbers = new KeyNumbers();
    // A patch's bits: by lane at the place under way, and for the distinct patches of every place in turn.
    private long[] ofLanes = {};
    private long[] ofPlaces = {};
    private int[] rowOf = {};
    private int[] examples = {};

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
        if (planes <= MOST_PLANES_IN_A_KEY && readBits()) {
            share();
            return;
        }
        for (int place = 0; place < places.count(); place++) {
            for (int lane = 0; lane < in.count; lane++) {
                places.all[place].numberOf[lane] = places.all[place].add(cut(lane, place));
            }
        }
    }

    /** False if some number is neither 0 nor 1. */
    private boolean readBits() {
        if (triples.length == 0 || triples[0].length < in.count) {
            triples = new int[cells][in.count];
            ofLanes = new long[in.count];
            ofPlaces = new long[out.values.length];
            rowOf = new int[ofPlaces.length];
            examples = new int[ofPlaces.length];
        }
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

    /** First among the lanes of each place, then among the places. */
    private void share() {
        int listed = 0;
        for (int place = 0; place < places.count(); place++) {
            Place here = places.all[place];
            readKeys(places.corner(place));
            here.count = numbers.number(ofLanes, in.count, here.numberOf, examples);
            for (int number = 0; number < here.count; number++) {
                ofPlaces[listed++] = ofLanes[examples[number]];
            }
        }
        out.count = numbers.number(ofPlaces, listed, rowOf, examples);
        for (int row = 0; row < out.count; row++) {
            unpack(ofPlaces[examples[row]], out.values[row]);
        }
        listed = 0;
        for (Place here : places.all) {
            System.arraycopy(rowOf, listed, here.rows, 0, here.count);
            listed += here.count;
        }
    }

    private void readKeys(int corner) {
        int[] top = triples[corner];
        int[] middle = triples[corner + places.offset(3)];
        int[] bottom = triples[corner + places.offset(6)];
        for (int lane = 0; lane < in.count; lane++) {
            ofLanes[lane] = (long) bottom[lane] << 42 | (long) middle[lane] << 21 | top[lane];
        }
    }

    /** A key has seven bits for each cell, and few of them are set. */
    private void unpack(long key, float[] patch) {
        Arrays.fill(patch, 0);
        for (long left = key; left != 0; left &= left - 1) {
            int bit = Long.numberOfTrailingZeros(left);
            patch[9 * (bit % 7) + bit / 7] = 1;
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
