package renfort.api.network;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import renfort.api.arithmetic.Kernels;
import renfort.api.vector.BatchLearnerProvider;

/**
 * A dense layer on all the places of a board. Each place has its own part of the weights, and the output is the bias plus
 * each place's product in turn. So lanes that share a row share its product too.
 */
final class BoardDense extends Layer {
    /** So many places are added to a lane at once, while their products are still in the processor's cache. */
    private static final int PLACES_AT_ONCE = 16;

    /** Under this share of inputs that are not 0, it is quicker to skip the others. */
    private static final double SPARSE = 0.4;

    private final Places places;
    private final List<Weights> byPlace = new ArrayList<>();
    private final Weights bias;
    // Of the places under way: a row for each of their distinct inputs.
    private final Rows products;
    private final Rows inputGradients;

    // Rows that a kernel is to read or write.
    private float[][] sources = {};
    private float[][] sums = {};
    // The rows to add up, and where those of each sum end.
    private int[] sorted = {};
    private int[] ends = {};
    private final NonZeros nonZeros = new NonZeros();
    private boolean sparse;
    private final float[][] transposed;
    private final float[] zeros;

    BoardDense(BatchLearnerProvider.Request request, Rows in, Places places, int width, double gain) {
        super(in, new Rows(request, width, true));
        this.places = places;
        long inputCount = (long) in.width * places.count();
        request.reserve(
                "a layer of " + inputCount + " by " + width + " weights", Weights.bytes((double) inputCount, width));
        for (int place = 0; place < places.count(); place++) {
            byPlace.add(Weights.gaussian(in.width, width, gain / Math.sqrt((double) inputCount), request.random()));
        }
        bias = new Weights(1, width);
        products = new Rows(request, width, false);
        inputGradients = new Rows(request, in.width, false);
        transposed = new float[width][Kernels.padded(in.width)];
        zeros = new float[Kernels.padded(Math.max(in.width, width))];
    }

    @Override
    void forward() {
        resize(places.lanes);
        sparse = nonZeros.readRows(in) < SPARSE;
        for (int from = 0; from < places.count(); from += PLACES_AT_ONCE) {
            int count = Math.min(PLACES_AT_ONCE, places.count() - from);
            for (int i = 0; i < count; i++) {
                multiply(places.all[from + i], byPlace.get(from + i).values, i * out.count);
                int[] numberOf = places.all[from + i].numberOf;
                for (int lane = 0; lane < out.count; lane++) {
                    sorted[lane * PLACES_AT_ONCE + i] = i * out.count + numberOf[lane];
                }
            }
            for (int lane = 0; lane < out.count; lane++) {
                int first = lane * PLACES_AT_ONCE;
                KERNELS.sum(
                        from == 0 ? bias.values[0] : out.values[lane],
                        products.values,
                        sorted,
                        first,
                        first + count,
                        out.values[lane],
                        out.width);
            }
        }
    }

    /** Writes a place's products, from some row on. */
    private void multiply(Place place, float[][] weights, int first) {
        if (!sparse) {
            System.arraycopy(products.values, first, sums, 0, select(place));
            KERNELS.multiply(sources, weights, zeros, sums, 0, place.count, out.width);
            return;
        }
        for (int number = 0; number < place.count; number++) {
            int row = place.rows[number];
            KERNELS.combine(
                    weights,
                    nonZeros.indices,
                    nonZeros.values,
                    nonZeros.starts[row],
                    nonZeros.starts[row + 1],
                    products.values[first + number],
                    out.width);
        }
    }

    private void resize(int lanes) {
        out.allow(lanes);
        out.count = lanes;
        products.allow((long) PLACES_AT_ONCE * lanes);
        inputGradients.allow(lanes);
        if (sums.length < lanes) {
            sources = new float[lanes][];
            sums = new float[lanes][];
            sorted = new int[lanes * PLACES_AT_ONCE];
            ends = new int[lanes + 1];
        }
    }

    /** Points {@link #sources} at a place's distinct rows, and counts them. */
    private int select(Place place) {
        for (int number = 0; number < place.count; number++) {
            sources[number] = in.values[place.rows[number]];
        }
        return place.count;
    }

    @Override
    void backward() {
        KERNELS.sum(out.gradient, out.count, bias.gradient[0], out.width);
        in.clearGradient();
        for (int i = 0; i < places.count(); i++) {
            Place place = places.all[i];
            sumGradients(place);
            int distinct = select(place);
            Weights own = byPlace.get(i);
            if (sparse) {
                for (int k = 0; k < in.width; k++) {
                    int count = nonZeros.readColumn(sources, distinct, k);
                    KERNELS.combine(sums, nonZeros.indices, nonZeros.values, 0, count, own.gradient[k], out.width);
                }
            } else {
                KERNELS.multiplyTransposed(sources, sums, own.gradient, 0, distinct, out.width);
            }
            own.transposeInto(transposed);
            KERNELS.multiply(sums, transposed, zeros, inputGradients.values, 0, distinct, in.width);
            for (int number = 0; number < distinct; number++) {
                KERNELS.add(inputGradients.values[number], in.gradient[place.rows[number]], in.width);
            }
        }
    }

    /** Points {@link #sums} at each product's gradient, which is the sum of its lanes'. */
    private void sumGradients(Place place) {
        // A counting sort of the lanes by their number.
        Arrays.fill(ends, 0, place.count + 1, 0);
        for (int lane = 0; lane < out.count; lane++) {
            ends[place.numberOf[lane] + 1]++;
        }
        for (int number = 1; number < place.count; number++) {
            ends[number] += ends[number - 1];
        }
        for (int lane = 0; lane < out.count; lane++) {
            sorted[ends[place.numberOf[lane]]++] = lane;
        }
        for (int number = 0, start = 0; number < place.count; start = ends[number++]) {
            if (ends[number] == start + 1) {
                sums[number] = out.gradient[sorted[start]];
            } else {
                sums[number] = products.values[number];
                KERNELS.sum(zeros, out.gradient, sorted, start, ends[number], sums[number], out.width);
            }
        }
    }

    @Override
    List<Weights> weights() {
        return Stream.concat(byPlace.stream(), Stream.of(bias)).toList();
    }

    @Override
    void write(CProgram program) {
        program.stage(1, out.width, """
                for (j = 0; j < $width; j++) {
                    $out[j] = %s[j];
                    for (p = 0; p < %s; p++) {
                        float sum = 0;
                        for (k = p * $depth; k < (p + 1) * $depth; k++) sum = renfort_fma($in[k], %s[k * $width + j], sum);
                        $out[j] += sum;
                    }
                }
                """.formatted(
                        program.constant(List.of(bias)), places.count(), program.constant(byPlace)));
    }
}
