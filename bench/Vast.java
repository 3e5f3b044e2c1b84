package bench;

import java.util.List;
import renfort.api.Environment;
import renfort.api.EnvironmentProvider;
import renfort.api.Factor;
import renfort.api.Feedback;
import renfort.api.Rng;
import renfort.api.Space;

/** A space of a billion states, of which a walk around a ring visits a hundred thousand. */
public final class Vast implements EnvironmentProvider, Environment {
    private static final int VISITED = 100_000;
    private static final int SPACING = 10_000;

    @Override
    public String id() {
        return "vast";
    }

    @Override
    public String summary() {
        return "A billion states, nearly all of them out of reach";
    }

    @Override
    public Environment create(Request request) {
        return this;
    }

    @Override
    public Space space() {
        return Space.of(Factor.numbered("place", VISITED * SPACING));
    }

    @Override
    public List<String> actions() {
        return List.of("one", "two", "three", "four");
    }

    @Override
    public int reset(Rng random) {
        return random.nextInt(VISITED) * SPACING;
    }

    @Override
    public int step(int state, int action, Rng random, Feedback feedback) {
        feedback.reward(action);
        return (state / SPACING + 1 + action) % VISITED * SPACING;
    }
}
