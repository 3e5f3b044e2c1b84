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

/** Chances in proportion to exp(Q / T). Temperature 0 is greedy. */
public final class Boltzmann extends Described implements ExplorerProvider {
    private static final Parameter<Schedule> TEMPERATURE = Parameter.schedule(
            "temperature",
            "linear(1, 0.01, over=50%)",
            Range.NOT_NEGATIVE,
            "in units of value; high is random, 0 is greedy");

    public Boltzmann() {
        super("boltzmann", "Takes each action more often the more it is worth (softmax)", TEMPERATURE);
    }

    @Override
    public Explorer create(Request request) {
        Rate temperature = request.rate(TEMPERATURE);
        double[] weights = new double[request.problem().actionCount()];
        return new Explorer() {
            @Override
            public int choose(Row row, Rng random) {
                weigh(row, temperature.next(row.state()), weights);
                return random.pick(weights);
            }

            @Override
            public void probabilities(Row row, double[] chances) {
                double total = weigh(row, temperature.peek(row.state()), chances);
                for (int action = 0; action < row.size(); action++) {
                    chances[action] /= total;
                }
            }
        };
    }

    /** Returns the weights' sum. Subtracting the max keeps exp from overflowing; illegal actions come out as 0. */
    private static double weigh(Row row, double temperature, double[] weights) {
        double total = 0;
        for (int action = 0; action < row.size(); action++) {
            weights[action] = temperature == 0
                    ? row.bestChance(action)
                    : StrictMath.exp((row.value(action) - row.max()) / temperature);
            total += weights[action];
        }
        return total;
    }
}
