package renfort.learners;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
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

/**
 * Values of states, each including the reward for arriving there. Before every move it tries each legal action on a
 * snapshot, and adds the results to a graph G. After the episode, backwards, v(sᵢ) moves toward rᵢ + γ max v over G[sᵢ].
 * An action is worth the state that its last trial reached. In a stochastic world that max counts on luck.
 */
public final class BackwardV extends Described implements LearnerProvider {
    public BackwardV() {
        super(
                "backward-v",
                "Values states, looking one move ahead; optimistic in a stochastic world",
                CutOff.parameters());
    }

    @Override
    public List<Class<? extends Ability>> needs() {
        return List.of(Snapshots.class);
    }

    @Override
    public Learner create(Request request) {
        return new Rule(request);
    }

    private static final class Rule implements Learner {
        private static final int LIVE = 0;
        private static final int FINAL = 1;

        private final Successors graph;
        // A state has one value as a place where an episode goes on, and another as its end.
        private final QTable v;
        private final Rate[] alphas;
        private final CutOff cutOff;
        private final Trajectory episode = new Trajectory();
        private final Row row;
        private final double[] worth;

        Rule(Request request) {
            Problem problem = request.problem();
            graph = new Successors(problem, request.ability(Snapshots.class), request.random());
            v = new QTable(
                    new Problem(problem.space(), List.of("live", "final"), LegalActions.ALL, problem.ties()),
                    request.get(TableLearner.INITIAL).draw(request.random()));
            alphas = new Rate[] {request.rate(TableLearner.ALPHA), request.rate(TableLearner.ALPHA)};
            cutOff = CutOff.of(request);
            row = new Row(problem);
            worth = new double[row.size()];
        }

        @Override
        public void beginEpisode(int state) {
            graph.tryActions(state);
        }

        @Override
        public void learn(Transition step) {
            episode.add(step);
            if (!step.ended()) {
                graph.tryActions(step.next());
            }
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
