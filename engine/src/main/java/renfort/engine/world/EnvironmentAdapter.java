package renfort.engine.world;

import java.util.List;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import renfort.api.Ability;
import renfort.api.Drawable;
import renfort.api.Ending;
import renfort.api.Environment;
import renfort.api.Factor;
import renfort.api.Features;
import renfort.api.Feedback;
import renfort.api.InputException;
import renfort.api.LegalActions;
import renfort.api.Model;
import renfort.api.Rng;
import renfort.api.Space;
import renfort.api.StoppingRule;
import renfort.api.scene.Scene;
import renfort.api.setting.Range;
import renfort.api.vector.Action;
import renfort.api.vector.Actions;
import renfort.api.vector.Box;
import renfort.api.vector.Senses;
import renfort.api.vector.Simulator;
import renfort.api.vector.Visible;

/** Shows an {@link Environment} as a {@link Simulator}: through its senses, else its features, else its factors. */
public final class EnvironmentAdapter implements Simulator {
    private final Environment world;
    private final LegalActions legal;
    private final int states;
    private final Senses senses;
    private final boolean byFactors;
    private int state;

    EnvironmentAdapter(Environment world) {
        this.world = world;
        legal = world.ability(LegalActions.class).orElse(LegalActions.ALL);
        states = world.space().size();
        Optional<Senses> own = world.ability(Senses.class)
                .or(() -> world.ability(Features.class).map(OfFeatures::new));
        byFactors = own.isEmpty();
        senses = own.orElseGet(() -> new OfFactors(world.space()));
    }

    /** The state that the world is in. */
    public int state() {
        return state;
    }

    boolean observesStatesAlone() {
        return byFactors || world.ability(Model.class).isPresent();
    }

    /** Empty unless the factors are what is observed. */
    List<Factor> factors() {
        return byFactors ? world.space().factors() : List.of();
    }

    @Override
    public Box observations() {
        return senses.observations();
    }

    @Override
    public Actions actions() {
        return new Actions.Named(world.actions());
    }

    @Override
    public void reset(Rng random) {
        arrive(world.reset(random));
    }

    @Override
    public void step(Action action, Rng random, Feedback feedback) {
        arrive(world.step(state, action.index(), random, feedback));
    }

    private void arrive(int at) {
        if (at < 0 || at >= states) {
            throw World.outside(at, states);
        }
        state = at;
    }

    @Override
    public void observe(float[] into) {
        observe(state, into);
    }

    /** Into an array of zeros. */
    public void observe(int of, float[] into) {
        senses.observe(of, into);
    }

    @Override
    public boolean isLegal(int action) {
        return legal.isLegal(state, action);
    }

    @Override
    public boolean rulesOutActions() {
        return world.ability(LegalActions.class).isPresent();
    }

    @Override
    public List<Ending> endings() {
        return world.endings();
    }

    @Override
    public List<String> measures() {
        return world.measures();
    }

    @Override
    public List<String> warnings() {
        return world.warnings();
    }

    /** The other abilities speak of states, and are asked of the environment itself. */
    @Override
    public <A extends Ability> Optional<A> ability(Class<A> type) {
        return type == Visible.class
                ? world.ability(Drawable.class)
                        .map(drawable -> visible(drawable, this::state))
                        .map(type::cast)
                : type == StoppingRule.class ? world.ability(type) : Optional.empty();
    }

    static Visible visible(Drawable drawable, IntSupplier state) {
        return new Visible() {
            @Override
            public Scene draw(double progress) {
                return drawable.draw(state.getAsInt(), progress);
            }

            @Override
            public Drawable.Tempo tempo() {
                return drawable.tempo();
            }
        };
    }

    /** Read straight after the step: later, a world gives only typical features of the state. */
    private static final class OfFeatures implements Senses {
        private final Features features;
        private final double[] numbers;

        OfFeatures(Features features) {
            this.features = features;
            numbers = new double[features.bounds().size()];
        }

        @Override
        public Box observations() {
            return new Box(List.of(numbers.length), features.bounds());
        }

        @Override
        public void observe(int state, float[] into) {
            features.features(state, numbers);
            for (int i = 0; i < numbers.length; i++) {
                into[i] = (float) numbers[i];
            }
        }
    }

    /** A number for each value of each factor, which is 1 for the values that the state has. */
    private static final class OfFactors implements Senses {
        private static final int MOST_NUMBERS = 100_000;

        private final int[] sizes;

        OfFactors(Space space) {
            sizes = space.factors().stream().mapToInt(Factor::size).toArray();
            if (IntStream.of(sizes).asLongStream().sum() > MOST_NUMBERS) {
                throw new InputException(
                        "a network would need an input for each value of each factor of this world, and"
                                + " takes at most 100,000. Split its state into smaller factors, or give it Senses");
            }
        }

        @Override
        public Box observations() {
            return Box.of(IntStream.of(sizes).sum(), Range.UNIT);
        }

        @Override
        public void observe(int state, float[] into) {
            int rest = state;
            int start = into.length;
            for (int factor = sizes.length - 1; factor >= 0; factor--) {
                start -= sizes[factor];
                into[start + rest % sizes[factor]] = 1;
                rest /= sizes[factor];
            }
        }
    }
}
