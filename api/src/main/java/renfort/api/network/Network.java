package renfort.api.network;

import static java.util.Objects.requireNonNull;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import renfort.api.arithmetic.Kernels;
import renfort.api.vector.BatchLearnerProvider;
import renfort.api.vector.Observations;

/**
 * Layers from a batch of observations to some numbers for each. A lane's outputs never depend on the other lanes.
 *
 * <pre>{@code
 * Network q = Network.on(request).normalised().dense(64).relu().outputs(request.actions().size(), 1);
 * float[][] values = q.forward(batch.before());
 * q.gradient()[lane][action] = values[lane][action] - target;     // for each lane
 * q.backward();
 * adam.step(0.001);
 * }</pre>
 */
public final class Network implements Learnable {
    private final Rows input;
    private final Layer[] layers;
    private final Rows output;
    private final @Nullable Normaliser normaliser;
    private final List<Weights> weights;

    Network(List<Layer> layers) {
        this.layers = layers.toArray(Layer[]::new);
        input = layers.get(0).in;
        output = layers.get(layers.size() - 1).out;
        normaliser = layers.get(0) instanceof Normaliser first ? first : null;
        weights = layers.stream().flatMap(layer -> layer.weights().stream()).toList();
    }

    /** Starts a network on the observations of a learner's world. Its first weights come from the learner's generator. */
    public static NetworkBuilder on(BatchLearnerProvider.Request request) {
        return new NetworkBuilder(request);
    }

    /** The outputs by lane. The array has spare rows and columns, and is filled again at the next call. */
    public float[][] forward(Observations seen) {
        checkRows(output.values);
        input.values = seen.numbers();
        input.count = seen.lanes();
        for (Layer layer : layers) {
            layer.forward();
        }
        output.clearGradient();
        return output.values;
    }

    /** Takes the loss's derivative for each output of the last {@link #forward}, which set them all to 0. */
    public float[][] gradient() {
        return output.gradient;
    }

    /** From {@link #gradient()}, sets the gradient of every weight. */
    public void backward() {
        checkRows(output.gradient);
        for (int i = layers.length - 1; i >= 0; i--) {
            layers[i].backward();
        }
    }

    /** Counts observations in the means and deviations that it normalises by, if it does. */
    public void study(Observations seen) {
        if (normaliser != null) {
            normaliser.study(seen.numbers());
        }
    }

    /** Becomes the same as another network of the same layers. */
    public void copy(Network other) {
        for (int i = 0; i < weights.size(); i++) {
            float[][] from = other.weights.get(i).values;
            for (int row = 0; row < from.length; row++) {
                System.arraycopy(from[row], 0, weights.get(i).values[row], 0, from[row].length);
            }
        }
        if (normaliser != null) {
            normaliser.copy(requireNonNull(other.normaliser));
        }
    }

    /** From the first layer to the last: a dense one's by input and output, then its bias; a LayerNorm's gain, then its shift. */
    @Override
    public List<Weights> weights() {
        return weights;
    }

    /** As {@link renfort.api.vector.BatchLearner#inC} wants it. */
    public String inC() {
        var program = new CProgram(input.width);
        Stream.of(layers).forEach(layer -> layer.write(program));
        return program.text();
    }

    @Override
    public void save(DataOutput out) throws IOException {
        for (Saved part : parts()) {
            part.save(out);
        }
    }

    @Override
    public void restore(DataInput in) throws IOException {
        for (Saved part : parts()) {
            part.restore(in);
        }
    }

    private List<Saved> parts() {
        return Stream.<Saved>concat(Stream.ofNullable(normaliser), weights.stream())
                .toList();
    }

    /** These rows are handed out, and the kernels trust their length. */
    private void checkRows(float[][] rows) {
        int length = Kernels.padded(output.width);
        for (float[] row : rows) {
            if (row.length != length) {
                throw new IllegalStateException(
                        "a row of a network's outputs or gradient was replaced; write into it instead");
            }
        }
    }
}
