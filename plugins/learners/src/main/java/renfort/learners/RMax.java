package renfort.learners;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import renfort.api.Learner;
import renfort.api.LearnerProvider;
import renfort.api.Problem;
import renfort.api.Row;
import renfort.api.Transition;
import renfort.api.kit.Described;
import renfort.api.kit.QTable;
import renfort.api.setting.Numbers;
import renfort.api.setting.Parameter;
import renfort.api.setting.Type;

/**
 * R-max (Brafman and Tennenholtz, 2002): a pair is worth the most that it could be until it has been tried often enough,
 * and then what planning on a learned model says. Unlike the original, it plans again whenever a pair's count doubles.
 */
public final class RMax extends Described implements LearnerProvider {
    static final double SETTLED = 1e-6;

    private static final String UNBOUNDED = "unbounded";
    private static final Parameter<Integer> KNOWN =
            Parameter.integer("known", 16, 1, 1_000_000, "the tries after which a pair counts as known");
    private static final Parameter<OptionalDouble> OPTIMISM = new Parameter<>(
            "optimism",
            new OptimismType(),
            UNBOUNDED,
            "an unknown pair's value; a number should be at least the best reward over 1 - gamma");
    private static final int MOST_BACKUPS_A_STEP = 200;

    public RMax() {
        super("r-max", "Explores by optimism, and plans on a learned model", KNOWN, OPTIMISM);
    }

    /** Optimism does the exploring. */
    @Override
    public Map<String, String> suggestions() {
        return Map.of("explorer.epsilon", "0");
    }

    @Override
    public Learner create(Request request) {
        int known = request.get(KNOWN);
        OptionalDouble optimism = request.get(OPTIMISM);
        return optimism.isEmpty()
                ? new UnboundedRMax(request.problem(), known)
                : bounded(request.problem(), known, optimism.getAsDouble());
    }

    private static Learner bounded(Problem problem, int known, double optimism) {
        var q = new QTable(problem, (state, action) -> optimism);
        var backups = new PriorityBackups(problem, q, SETTLED);
        backups.leastCount = known;
        return new Learner() {
            @Override
            public Row row(int state) {
                return q.row(state);
            }

            @Override
            public void learn(Transition step) {
                LearnedModel.Pair pair = backups.model.record(step);
                if (pair.count % known == 0 && Long.bitCount(pair.count / known) == 1) {
                    backups.examine(pair, step.gamma());
                }
                backups.sweep(MOST_BACKUPS_A_STEP, step.gamma());
            }

            @Override
            public Optional<String> shortfall() {
                return backups.model.pairs().stream()
                        .filter(pair -> pair.count < known && q.max(pair.state) > optimism)
                        .findAny()
                        .map(pair -> "Some actions are still unknown, because others proved to be worth more than"
                                + " learner.optimism. Raise it, or leave it unbounded.");
            }

            @Override
            public void save(DataOutput out) throws IOException {
                backups.save(out);
            }

            @Override
            public void restore(DataInput in) throws IOException {
                backups.restore(in);
            }
        };
    }

    private record OptimismType() implements Type<OptionalDouble> {
        @Override
        public OptionalDouble parse(String text) {
            return text.strip().equalsIgnoreCase(UNBOUNDED)
                    ? OptionalDouble.empty()
                    : OptionalDouble.of(Numbers.parse(text));
        }

        @Override
        public String format(OptionalDouble value) {
            return value.isEmpty() ? UNBOUNDED : Numbers.format(value.getAsDouble());
        }

        @Override
        public String description() {
            return "a number, or " + UNBOUNDED;
        }

        @Override
        public List<String> completions() {
            return List.of(UNBOUNDED);
        }
    }
}
