package renfort.explorers;

import renfort.api.Explorer;
import renfort.api.ExplorerProvider;
import renfort.api.Rng;
import renfort.api.Row;
import renfort.api.kit.Described;

/** Always the best action. It explores only through ties and optimistic initial values. */
public final class Greedy extends Described implements ExplorerProvider {
    public Greedy() {
        super("greedy", "Always takes the best action");
    }

    @Override
    public Explorer create(Request request) {
        return new Explorer() {
            @Override
            public int choose(Row row, Rng random) {
                return row.bestAction(random);
            }

            @Override
            public void probabilities(Row row, double[] chances) {
                for (int action = 0; action < row.size(); action++) {
                    chances[action] = row.bestChance(action);
                }
            }
        };
    }
}
