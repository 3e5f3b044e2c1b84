package renfort.learners;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import renfort.api.Ability;
import renfort.api.Learner;
import renfort.api.LearnerProvider;
import renfort.api.LegalActions;
import renfort.api.Problem;
import renfort.api.Rate;
import renfort.api.Row;
import renfort.api.Snapshots;
import renfort.api.Transition;
import renfort.api.kit.Described;
import renfort.api.kit.QTable;
import renfort.api.kit.Trajectory;
import renfort.api.setting.Parameter;

/** Values of states. Before every move it tries each legal action on a snapshot; after the episode it sweeps backwards. */
public final class BackwardV extends Described implements LearnerProvider {
    private enum Rule {
        AVERAGE,
        COURSE
    }

    private static final Parameter<Rule> RULE = Parameter.choice(
            "rule", Rule.AVERAGE, "an action is worth the average of its trials; the course's rule counts on luck");

    public BackwardV() {
        super("backward-v", "Values states, looking one move ahead", CutOff.parameters(RULE, TableLearner.ALPHA));
    }

    @Override
    public List<Class<? extends Ability>> needs() {
        return List.of(Snapshots.class);
    }

    @Override
    public Map<String, String> formerValues() {
        return Map.of(RULE.name(), "course");
    }

    @Override
    public Learner create(Request request) {
        return request.get(RULE) == Rule.AVERAGE ? new Average(request) : new Course(request);
    }

    /** What both rules do during an episode. */
    private abstract static class LookingAhead implements Learner {
        final CutOff cutOff;
        final Trajectory episode = new Trajectory();
        final Row row;
        final double[] worth;
        private final Lookahead lookahead;

        LookingAhead(Request request) {
            cutOff = CutOff.of(request);
            row = new Row(request.problem());
            worth = new double[row.size()];
            lookahead = new Lookahead(request);
        }

        static QTable stateValues(Request request, String... columns) {
            Problem problem = request.problem();
            return new QTable(
                    new Problem(problem.space(), List.of(columns), LegalActions.ALL, problem.ties()),
                    request.get(TableLearner.INITIAL).draw(request.random()));
        }

        abstract Lookahead.Results results();

        @Override
        public void beginEpisode(int state) {
            lookahead.tryActions(state, results());
        }

        @Override
        public void learn(Transition step) {
            episode.add(step);
            if (!step.ended()) {
                lookahead.tryActions(step.next(), results());
            }
        }
    }

    /** An action is worth the mean of r + γ v(s′) over all its trials, and v(s) moves toward the best action's worth. */
    private static final class Average extends LookingAhead {
        private final LearnedModel model;
        private final QTable v;
        private final Rate alpha;
        private double gamma;

        Average(Request request) {
            super(request);
            model = new LearnedModel(request.problem());
            v = stateValues(request, "value");
            alpha = request.rate(TableLearner.ALPHA);
        }

        @Override
        Lookahead.Results results() {
            return model;
        }

        @Override
        public void learn(Transition step) {
            gamma = step.gamma();
            super.learn(step);
        }

        @Override
        public void endEpisode(Transition last) {
            double scale = cutOff.after(last);
            for (int i = episode.length() - (last.ended() ? 1 : 0); i >= 0 && scale > 0; i--) {
                int state = episode.state(i);
                v.moveToward(state, 0, row(state).max(), scale * alpha.next(state, 0));
            }
            episode.clear();
        }

        @Override
        public Row row(int state) {
            for (int action = 0; action < worth.length; action++) {
                LearnedModel.Pair pair = model.find(state, action);
                worth[action] = pair == null ? 0 : pair.backup(v, gamma);
            }
            return row.load(state, worth);
        }

        @Override
        public Optional<String> shortfall() {
            return Shortfalls.ofCloseActions(this, Shortfalls.learnedStates(v));
        }

        @Override
        public void save(DataOutput out) throws IOException {
            v.save(out);
            model.save(out);
            out.writeDouble(gamma);
        }

        @Override
        public void restore(DataInput in) throws IOException {
            v.restore(in);
            model.restore(in);
            gamma = in.readDouble();
        }
    }

    /**
     * A state's value includes the reward for arriving there, and v(sᵢ) moves toward rᵢ + γ max v over all that trials
     * from sᵢ have ever reached. An action is worth the state that its last trial reached.
     */
    private static final class Course extends LookingAhead {
        private static final int LIVE = 0;
        private static final int FINAL = 1;

        private final Successors graph;
        // A state has one value as a place where an episode goes on, and another as its end.
        private final QTable v;
        private final Rate[] alphas;

        Course(Request request) {
            super(request);
            graph = new Successors(row.size());
            v = stateValues(request, "live", "final");
            alphas = new Rate[] {request.rate(TableLearner.ALPHA), request.rate(TableLearner.ALPHA)};
        }

        @Override
        Lookahead.Results results() {
            return graph;
        }

        @Override
        public void endEpisode(Transition last) {
            double scale = cutOff.after(last);
            for (int i = episode.length(); i > 0 && scale > 0; i--) {
                int state = episode.state(i);
                int kind = i == episode.length() && last.ended() ? FINAL : LIVE;
                double target = episode.reward(i - 1) + (kind == FINAL ? 0 : last.gamma() * bestSuccessor(state));
                v.moveToward(state, kind, target, scale * alphas[kind].next(state, 0));
            }
            episode.clear();
        }

        private double bestSuccessor(int state) {
            double best = Double.NEGATIVE_INFINITY;
            for (int successor : graph.all(state)) {
                best = Math.max(best, value(successor));
            }
            return best;
        }

        private double value(int successor) {
            return successor < 0 ? v.get(~successor, FINAL) : v.get(successor, LIVE);
        }

        @Override
        public Row row(int state) {
            int[] reached = graph.latest(state);
            for (int action = 0; action < worth.length; action++) {
                worth[action] = reached.length == 0 ? 0 : value(reached[action]);
            }
            return row.load(state, worth);
        }

        @Override
        public Optional<String> shortfall() {
            return graph.sawChance()
                    ? Optional.of("Trials of one action led to different states, and the course's rule counts on the"
                            + " luckiest. learner.rule=average weighs them.")
                    : Optional.empty();
        }

        @Override
        public void save(DataOutput out) throws IOException {
            v.save(out);
            graph.save(out);
        }

        @Override
        public void restore(DataInput in) throws IOException {
            v.restore(in);
            graph.restore(in);
        }
    }
}
