package renfort.api.network;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import renfort.api.vector.BatchLearnerProvider;
import renfort.api.vector.Box;

/** Lists a network's layers, from its input to {@link #outputs}. */
public final class NetworkBuilder {
    private static final double HIDDEN_GAIN = Math.sqrt(2);

    private final BatchLearnerProvider.Request request;
    private final List<Layer> layers = new ArrayList<>();
    private Rows latest;
    // Null unless the latest rows are the places of a board.
    private @Nullable Places places;

    NetworkBuilder(BatchLearnerProvider.Request request) {
        this.request = request;
        latest = new Rows(request, request.observations().size(), false);
    }

    /** Normalises the observations by those given to {@link Network#study}, except numbers whose range is 0 to 1. */
    public NetworkBuilder normalised() {
        require(layers.isEmpty(), "normalised() comes first");
        return Normaliser.adapted(request.observations()).length == 0 ? this : add(new Normaliser(request, latest));
    }

    /** Whether the latest layer gives a board of 3×3 at least. */
    public boolean allowsConvolution() {
        Box box = request.observations();
        return places != null
                ? Math.min(places.rows, places.columns) >= 3
                : !latest.needsGradient
                        && box.isBoard()
                        && Math.min(box.shape().get(1), box.shape().get(2)) >= 3;
    }

    /** Filters of 3×3, with no padding: the board loses its border. */
    public NetworkBuilder convolution(int filters) {
        require(allowsConvolution(), "a convolution needs a board of 3 by 3 at least");
        if (places == null) {
            var patches = new BoardPatches(request, latest);
            add(patches);
            places = patches.places;
        } else {
            var patches = new Patches(request, latest, places);
            add(patches);
            places = patches.places;
        }
        return add(new Dense(request, latest, filters, HIDDEN_GAIN));
    }

    public NetworkBuilder dense(int width) {
        return dense(width, HIDDEN_GAIN);
    }

    /** After a convolution, it normalises the filters of each place. */
    public NetworkBuilder layerNorm() {
        return add(new LayerNorm(request, hidden()));
    }

    public NetworkBuilder relu() {
        return add(new Activation(request, hidden(), Activation.Shape.RELU));
    }

    public NetworkBuilder tanh() {
        return add(new Activation(request, hidden(), Activation.Shape.TANH));
    }

    /** Ends with a dense layer. The first outputs are about as large as {@code gain}: a policy starts best at 0.01. */
    public Network outputs(int count, double gain) {
        return new Network(dense(count, gain).layers);
    }

    private NetworkBuilder dense(int width, double gain) {
        Places board = places;
        places = null;
        return add(
                board == null
                        ? new Dense(request, latest, width, gain)
                        : new BoardDense(request, latest, board, width, gain));
    }

    private Rows hidden() {
        require(latest.needsGradient, "a network starts with dense() or convolution()");
        return latest;
    }

    private NetworkBuilder add(Layer layer) {
        require(layer.out.width > 0, "a layer needs a width of 1 or more");
        layers.add(layer);
        latest = layer.out;
        return this;
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw new IllegalStateException(rule);
        }
    }
}
