package renfort.api.network;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import renfort.api.arithmetic.Kernels;
import renfort.api.vector.BatchLearnerProvider;

/**
 * A dense layer on all the places of a board. Each place has its own part of the weights, and the output is the bias plus
 * each place's product in turn. So lanes that share a row share its product too.
 */
final class BoardDense extends Layer {
    private final Places places;
    private final List<Weights> byPlace = new ArrayList<>();
    private final Weights bias;
    // Of the place under way, so that they stay in the processor's cache.
    private final Rows products;
    private float[][] inputs = {};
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
        transposed = new float[width][Kernels.padded(in.width)];
        zeros = new float[Kernels.padded(Math.max(in.width, width))];
    }

    @Override
    void forward() {
        out.allow(places.lanes);
        out.count = places.lanes;
        products.follow(out);
        inputs = inputs.length < out.count ? new float[out.count][] : inputs;
        for (int lane = 0; lane < out.count; lane++) {
            System.arraycopy(bias.values[0], 0, out.values[lane], 0, out.width);
        }
        for (int place = 0; place < places.count(); place++) {
            int count = select(in.values, place);
            KERNELS.multiply(inputs, byPlace.get(place).values, zeros, products.values, 0, count, out.width);
            int[] rowOf = places.rowOf[place];
            for (int lane = 0; lane < out.count; lane++) {
                KERNELS.add(products.values[rowOf[lane] - places.first[place]], out.values[lane], out.width);
            }
        }
    }

    /** Points {@link #inputs} at a place's rows, and counts them. */
    private int select(float[][] rows, int place) {
        int count = places.first[place + 1] - places.first[place];
        System.arraycopy(rows, places.first[place], inputs, 0, count);
        return count;
    }

    @Override
    void backward() {
        KERNELS.sum(out.gradient, out.count, bias.gradient[0], out.width);
        float[][] gradient = products.values;
        for (int place = 0; place < places.count(); place++) {
            int count = select(in.values, place);
            for (int row = 0; row < count; row++) {
                System.arraycopy(zeros, 0, gradient[row], 0, gradient[row].length);
            }
            int[] rowOf = places.rowOf[place];
            for (int lane = 0; lane < out.count; lane++) {
                KERNELS.add(out.gradient[lane], gradient[rowOf[lane] - places.first[place]], out.width);
            }
            Weights own = byPlace.get(place);
            KERNELS.multiplyTransposed(inputs, gradient, own.gradient, 0, count, out.width);
            own.transposeInto(transposed);
            select(in.gradient, place);
            KERNELS.multiply(gradient, transposed, zeros, inputs, 0, count, in.width);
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
