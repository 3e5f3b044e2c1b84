package renfort.explorers;

import renfort.api.Explorer;
import renfort.api.ExplorerProvider;
import renfort.api.Rate;
import renfort.api.Rng;
import renfort.api.Row;
import renfort.api.kit.Described;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;
import renfort.api.setting.Schedule;

/** With chance ε any legal action, the best included; otherwise the best. */
public final class EpsilonGreedy extends Described implements ExplorerProvider {
    private static final Parameter<Schedule> EPSILON =
            Parameter.schedule("epsilon", "linear(1, 0.1, over=50%)", Range.UNIT, "the chance of a random action");

    public EpsilonGreedy() {
        super("epsilon-greedy", "Takes the best action, and now and then a random one", EPSILON);
    }

    @Override
    public Explorer create(Request request) {
        return new Rule(request.rate(EPSILON));
    }

    private record Rule(Rate epsilon) implements Explorer {
        @Override
        public int choose(Row row, Rng random) {
            return random.chance(epsilon.next(row.state())) ? row.anyAction(random) : row.bestAction(random);
        }

        @Override
        public void probabilities(Row row, double[] chances) {
            double explore = epsilon.peek(row.state());
            for (int action = 0; action < row.size(); action++) {
                chances[action] =
                        row.isLegal(action) ? explore / row.legalCount() + (1 - explore) * row.bestChance(action) : 0;
            }
        }
    }
}
