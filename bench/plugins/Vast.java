package bench;

import java.util.List;
import renfort.api.Environment;
import renfort.api.EnvironmentProvider;
import renfort.api.Factor;
import renfort.api.Feedback;
import renfort.api.Rng;
import renfort.api.Space;
import renfort.api.setting.Parameter;

/** A space of a billion states, of which a walk around a ring visits a few. */
public final class Vast implements EnvironmentProvider {
    private static final int STATES = 1_000_000_000;
    private static final Parameter<Integer> VISITED =
            Parameter.integer("visited", 100_000, 1, STATES, "the ring's length");

    @Override
    public String id() {
        return "vast";
    }

    @Override
    public String summary() {
        return "A billion states, nearly all of them out of reach";
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(VISITED);
    }

    @Override
    public Environment create(Request request) {
        return new Ring(request.get(VISITED), STATES / request.get(VISITED));
    }

    private record Ring(int length, int spacing) implements Environment {

        @Override
        public Space space() {
            return Space.of(Factor.numbered("place", STATES));
        }

        @Override
        public List<String> actions() {
            return List.of("one", "two", "three", "four");
        }

        @Override
        public int reset(Rng random) {
            return random.nextInt(length) * spacing;
        }

        @Override
        public int step(int state, int action, Rng random, Feedback feedback) {
            feedback.reward(action);
            return (state / spacing + 1 + action) % length * spacing;
        }
    }
}
