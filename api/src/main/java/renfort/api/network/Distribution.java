package renfort.api.network;

import renfort.api.Rng;
import renfort.api.vector.Actions;
import renfort.api.vector.Choices;

/**
 * A policy's chances, given its network's outputs: a softmax over the legal named actions, or for real ones a Gaussian
 * around the outputs, whose deviations are learned. It is about one lane at a time, which {@link #read} sets.
 */
public interface Distribution extends Learnable {
    static Distribution over(Actions actions) {
        return actions instanceof Actions.Real ? new Gaussian(actions.size()) : new Softmax(actions.size());
    }

    void read(float[] outputs, boolean[] legal);

    void draw(Choices into, int lane, Rng random);

    /** The logarithm of an action's probability, or of its density. */
    double logChance(Choices chosen, int lane);

    double entropy();

    /**
     * Takes the loss's derivatives by the log chance and by the entropy. It writes those by the outputs, and adds to the
     * gradient of its own weights.
     */
    void backward(Choices chosen, int lane, double byLogChance, double byEntropy, float[] byOutputs);

    /** Sets the gradient of its own weights to 0, before a minibatch. */
    default void clearGradient() {}
}
