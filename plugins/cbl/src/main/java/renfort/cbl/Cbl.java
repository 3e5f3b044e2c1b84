package renfort.cbl;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import renfort.api.Ending;
import renfort.api.Learner;
import renfort.api.LearnerProvider;
import renfort.api.Problem;
import renfort.api.Row;
import renfort.api.Stop;
import renfort.api.Transition;
import renfort.api.kit.Described;
import renfort.api.scene.Graph;

/**
 * Constraint-based learning (Davesne, 2002). It notes what has ever followed each action, however rarely, and acts on
 * the {@link Markings} of that graph. Rewards play no part, except to tell whether a neutral ending was good or bad.
 */
public final class Cbl extends Described implements LearnerProvider {
    /** Once every start met is unsafe, so many more episodes give another start the time to turn up. */
    private static final int PATIENCE = 20;

    /** Above any marking. */
    private static final double CURIOUS = 2;

    private static final Stop COLLAPSED = new Stop(
            "collapsed",
            "Learning collapsed: every start is marked -1, so each action there has once led toward failure. Either no"
                    + " policy is safe, or the perception is not Markov; 'audit' with the same settings tells which.");

    public Cbl() {
        super("cbl", "Marks the actions that can lead to failure, and climbs toward success; nothing to tune");
    }

    @Override
    public Map<String, String> suggestions() {
        return Map.of("explorer", "greedy");
    }

    @Override
    public boolean maximisesReturn() {
        return false;
    }

    @Override
    public boolean tabulatesActionValues() {
        return false;
    }

    @Override
    public Learner create(Request request) {
        return new Rule(
                request.problem(), request.endings().stream().anyMatch(ending -> ending.kind() == Ending.Kind.SUCCESS));
    }

    private static final class Rule implements Learner {
        private final Problem problem;
        private final Markings markings;
        private final Frontier frontier = new Frontier();
        private final Set<Markings.Node> starts = new LinkedHashSet<>();
        private final Row row;
        private final double[] values;
        private Markings.Node start;
        private long length;
        private boolean seeksSuccess;
        private boolean changed = true;
        private int hopelessEpisodes;

        Rule(Problem problem, boolean seeksSuccess) {
            this.problem = problem;
            this.seeksSuccess = seeksSuccess;
            markings = new Markings(problem);
            start = markings.end;
            row = new Row(problem);
            values = new double[problem.actionCount()];
        }

        @Override
        public void beginEpisode(int state) {
            start = markings.node(state);
            length = 0;
            frontier.dropRoute();
            arrive(start);
        }

        @Override
        public void learn(Transition step) {
            Markings.Node next = outcome(step);
            length++;
            if (markings.link(markings.node(step.state()), step.action(), next)) {
                frontier.noteNewEdge();
                changed = true;
                seeksSuccess |= next.equals(markings.success);
            }
            if (!step.ended()) {
                arrive(next);
            }
        }

        private Markings.Node outcome(Transition step) {
            Ending ending = step.ending();
            if (ending == null) {
                return markings.node(step.next());
            }
            return switch (ending.kind()) {
                case SUCCESS -> markings.success;
                case FAILURE -> markings.failure;
                case NEUTRAL ->
                    step.reward() > 0 ? markings.success : step.reward() < 0 ? markings.failure : markings.end;
            };
        }

        private void arrive(Markings.Node node) {
            if (seeksSuccess) {
                frontier.arrive(node);
            }
        }

        @Override
        public void endEpisode(Transition last) {
            // A hierarchy's charge to a past decision comes as an instant failure, in a state where nothing starts.
            if (length > 1 || start.isUnsafe() || !outcome(last).equals(markings.failure)) {
                changed |= starts.add(start);
            }
            if (changed || hopelessEpisodes > 0) {
                boolean hopeless = !starts.isEmpty() && starts.stream().allMatch(Markings.Node::isUnsafe);
                hopelessEpisodes = hopeless ? hopelessEpisodes + 1 : 0;
            }
            changed = false;
        }

        @Override
        public Optional<Stop> stopReason() {
            return hopelessEpisodes > PATIENCE ? Optional.of(COLLAPSED) : Optional.empty();
        }

        @Override
        public Optional<String> shortfall() {
            if (markings.nodes().stream()
                    .flatMap(node -> node.choices.stream())
                    .anyMatch(choice -> choice.successors.size() > 1)) {
                return Optional.of("Some actions had several outcomes. CbL judges each by its worst, however rare, and"
                        + " ignores the size of rewards, so it does not aim at the highest mean return.");
            }
            return seeksSuccess
                    ? Optional.empty()
                    : Optional.of("No episode ended in success. CbL then only avoids failure, and ignores rewards.");
        }

        @Override
        public Row row(int state) {
            return load(state, false);
        }

        /** Following the markings alone would settle for the first way to success, not the shortest. */
        @Override
        public Row guide(int state) {
            return load(state, seeksSuccess);
        }

        private Row load(int state, boolean searching) {
            Arrays.fill(values, 0);
            Markings.Node node = markings.find(state);
            for (int i = 0; node != null && i < node.choices.size(); i++) {
                Markings.Choice choice = node.choices.get(i);
                values[choice.action] = searching && frontier.favours(choice) ? CURIOUS : choice.marking();
            }
            return row.load(state, values);
        }

        @Override
        public List<Graph> graphs() {
            return List.of(MarkingsGraph.of(markings, problem));
        }

        @Override
        public void save(DataOutput out) throws IOException {
            markings.save(out);
            out.writeBoolean(seeksSuccess);
            out.writeInt(hopelessEpisodes);
            out.writeInt(starts.size());
            for (Markings.Node each : starts) {
                out.writeInt(each.state);
            }
        }

        @Override
        public void restore(DataInput in) throws IOException {
            markings.restore(in);
            seeksSuccess = in.readBoolean();
            hopelessEpisodes = in.readInt();
            for (int count = in.readInt(); count > 0; count--) {
                starts.add(markings.node(in.readInt()));
            }
        }
    }
}
