package renfort.explorers;

import renfort.api.Explorer;
import renfort.api.ExplorerProvider;
import renfort.api.Rng;
import renfort.api.Row;
import renfort.api.kit.Described;

/** Any legal action, whatever the values. */
public final class Uniform extends Described implements ExplorerProvider {
    public Uniform() {
        super("random", "Takes any action, ignoring the values");
    }

    @Override
    public Explorer create(Request request) {
        return new Explorer() {
            @Override
            public int choose(Row row, Rng random) {
                return row.anyAction(random);
            }

            @Override
            public void probabilities(Row row, double[] chances) {
                for (int action = 0; action < row.size(); action++) {
                    chances[action] = row.isLegal(action) ? 1.0 / row.legalCount() : 0;
                }
            }
        };
    }
}
