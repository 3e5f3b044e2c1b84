package renfort.engine.world;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import renfort.api.Feedback;
import renfort.api.Rng;
import renfort.api.vector.Action;
import renfort.api.vector.Box;
import renfort.api.vector.Simulator;
import renfort.api.wrapping.WrappedSimulator;

/** A world seen with its latest observations, the present one first. Before the first step, the past repeats the start. */
final class ObservationHistory extends WrappedSimulator {
    private final int length;
    private final float[] present;
    private final float[] all;

    private ObservationHistory(Simulator world, int length) {
        super(world, SAME_SCENE);
        this.length = length;
        present = new float[world.observations().size()];
        all = new float[length * present.length];
    }

    static Simulator of(Simulator world, int length) {
        return length == 1 ? world : new ObservationHistory(world, length);
    }

    /** A board gains planes. */
    @Override
    public Box observations() {
        Box one = world.observations();
        List<Integer> shape = new ArrayList<>(one.shape());
        shape.set(0, length * shape.get(0));
        int repeats = one.bounds().size() == 1 ? 1 : length;
        return new Box(
                shape,
                Collections.nCopies(repeats, one.bounds()).stream()
                        .flatMap(List::stream)
                        .toList());
    }

    @Override
    public void reset(Rng random) {
        world.reset(random);
        for (int age = 0; age < length; age++) {
            remember();
        }
    }

    @Override
    public void step(Action action, Rng random, Feedback feedback) {
        world.step(action, random, feedback);
        remember();
    }

    private void remember() {
        Arrays.fill(present, 0);
        world.observe(present);
        System.arraycopy(all, 0, all, present.length, all.length - present.length);
        System.arraycopy(present, 0, all, 0, present.length);
    }

    @Override
    public void observe(float[] into) {
        System.arraycopy(all, 0, into, 0, all.length);
    }
}
