package renfort.learners;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import renfort.api.Ability;
import renfort.api.Features;
import renfort.api.InputException;
import renfort.api.Learner;
import renfort.api.Policy;
import renfort.api.Rate;
import renfort.api.Rng;
import renfort.api.Row;
import renfort.api.Transition;
import renfort.api.kit.Described;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;
import renfort.api.setting.Schedule;

/** Linear SARSA(λ) with replacing traces, on tile-coded features (Sutton and Barto, 12.7). */
public final class TileSarsa extends Described implements OnPolicy {
    private static final Parameter<Schedule> ALPHA = Parameter.schedule(
            "alpha",
            "harmonic(0.5/8, power=0.3, per=visit)",
            Range.UNIT,
            "each weight's step size; keep it under 1 / tilings");
    private static final Parameter<Integer> TILINGS = Parameter.integer("tilings", 8, 1, 256, "how many offset grids");
    private static final Parameter<Integer> TILES =
            Parameter.integer("tiles", 8, 1, 1000, "the tiles across each feature's range");
    private static final int MOST_WEIGHTS = 20_000_000;
    private static final int MOST_STATES_EXAMINED = 10_000;

    public TileSarsa() {
        super(
                "tile-sarsa",
                "SARSA with traces on real-valued features, generalising between states",
                ALPHA,
                Traces.LAMBDA,
                TILINGS,
                TILES);
    }

    @Override
    public List<Class<? extends Ability>> needs() {
        return List.of(Features.class);
    }

    @Override
    public boolean tabulatesActionValues() {
        return false;
    }

    @Override
    public Learner create(Request request) {
        return new Rule(request);
    }

    private static final class Rule implements Learner {
        private final TileCoder coder;
        private final int states;
        private final int actions;
        private final double[] weights;
        private final double[] eligibility;
        private final Rate alpha;
        private final double lambda;
        private final Policy policy;
        private final Rng random;
        private final Row row;
        private final double[] sums;
        private final PendingStep last = new PendingStep();
        // The tiles of the row last read, which at each step is that of its state, and those of the pending step.
        private final int[] active;
        private final int[] lastActive;
        private int[] traced = new int[64];
        private int tracedCount;

        Rule(Request request) {
            coder = new TileCoder(request.ability(Features.class), request.get(TILINGS), request.get(TILES));
            states = request.problem().space().size();
            actions = request.problem().actionCount();
            if (coder.size() * actions > MOST_WEIGHTS) {
                throw new InputException(
                        "learner.tiles: these features would take over 20,000,000 weights; use fewer tiles or tilings");
            }
            weights = new double[(int) (coder.size() * actions)];
            eligibility = new double[weights.length];
            alpha = request.rate(ALPHA);
            lambda = request.get(Traces.LAMBDA);
            policy = request.policy();
            random = request.random();
            row = new Row(request.problem());
            sums = new double[actions];
            active = new int[request.get(TILINGS)];
            lastActive = new int[active.length];
        }

        @Override
        public Row row(int state) {
            coder.encode(state, active);
            for (int action = 0; action < actions; action++) {
                sums[action] = value(active, action);
            }
            return row.load(state, sums);
        }

        @Override
        public void learn(Transition step) {
            if (last.waiting) {
                learnPending(value(active, step.action()));
            }
            last.hold(step);
            System.arraycopy(active, 0, lastActive, 0, active.length);
        }

        @Override
        public void endEpisode(Transition step) {
            learnPending(step.ended() ? 0 : drawnValue(step.next()));
            last.waiting = false;
            while (tracedCount > 0) {
                eligibility[traced[--tracedCount]] = 0;
            }
        }

        private double drawnValue(int state) {
            int action = policy.draw(state, random);
            return row(state).value(action);
        }

        /** w ← w + α δ z, then z ← γ λ z. */
        private void learnPending(double future) {
            double change = alpha.next(last.state, last.action)
                    * (last.reward + last.gamma * future - value(lastActive, last.action));
            for (int tile : lastActive) {
                trace(tile * actions + last.action);
            }
            for (int i = tracedCount - 1; i >= 0; i--) {
                int weight = traced[i];
                weights[weight] += change * eligibility[weight];
                eligibility[weight] *= last.gamma * lambda;
                if (eligibility[weight] < Traces.NEGLIGIBLE) {
                    eligibility[weight] = 0;
                    traced[i] = traced[--tracedCount];
                }
            }
        }

        private void trace(int weight) {
            if (eligibility[weight] == 0) {
                traced = tracedCount < traced.length ? traced : Arrays.copyOf(traced, 2 * tracedCount);
                traced[tracedCount++] = weight;
            }
            eligibility[weight] = 1;
        }

        private double value(int[] tiles, int action) {
            double sum = 0;
            for (int tile : tiles) {
                sum += weights[tile * actions + action];
            }
            return sum;
        }

        @Override
        public Optional<String> shortfall() {
            int[] learned = IntStream.range(0, Math.min(states, MOST_STATES_EXAMINED))
                    .filter(state -> IntStream.range(0, actions)
                            .mapToDouble(row(state)::value)
                            .allMatch(value -> value != 0))
                    .toArray();
            return Shortfalls.ofExploring(this, policy, learned, true);
        }

        @Override
        public void save(DataOutput out) throws IOException {
            for (double weight : weights) {
                out.writeDouble(weight);
            }
        }

        @Override
        public void restore(DataInput in) throws IOException {
            for (int i = 0; i < weights.length; i++) {
                weights[i] = in.readDouble();
            }
        }
    }
}
