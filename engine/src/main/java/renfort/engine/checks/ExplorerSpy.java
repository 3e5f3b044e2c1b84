package renfort.engine.checks;

import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import renfort.api.Explorer;
import renfort.api.ExplorerProvider;
import renfort.api.Rng;
import renfort.api.Row;
import renfort.api.Transition;
import renfort.api.kit.Described;
import renfort.api.setting.Parameter;

/** Wraps an explorer, and compares each of its choices with the probabilities that it gave just before. */
final class ExplorerSpy extends Described implements ExplorerProvider {
    private static final double MOST_DEVIATIONS = 6;

    private final ExplorerProvider watched;
    // For the best actions and for the others, by action: choices made less choices expected, and that sum's variance.
    private double[][] excess = {};
    private double[][] variance = {};

    ExplorerSpy(ExplorerProvider watched) {
        super(watched.id(), watched.summary(), watched.parameters().toArray(Parameter<?>[]::new));
        this.watched = watched;
    }

    @Override
    public Explorer create(Request request) {
        Explorer explorer = watched.create(request);
        excess = new double[2][request.problem().actionCount()];
        variance = new double[2][request.problem().actionCount()];
        return new Explorer() {
            @Override
            public int choose(Row row, Rng random) {
                double[] chances = new double[row.size()];
                Arrays.fill(chances, Double.NaN);
                explorer.probabilities(row, chances);
                int chosen = explorer.choose(row, random);
                tally(row, chances, chosen);
                return chosen;
            }

            @Override
            public void probabilities(Row row, double[] chances) {
                explorer.probabilities(row, chances);
            }

            @Override
            public void observe(Transition step) {
                explorer.observe(step);
            }

            @Override
            public void save(DataOutput out) throws IOException {
                explorer.save(out);
            }
        };
    }

    void checkCounts() {
        for (int group = 0; group < excess.length; group++) {
            for (int action = 0; action < excess[group].length; action++) {
                Findings.require(
                        Math.abs(excess[group][action]) <= MOST_DEVIATIONS * Math.sqrt(variance[group][action] + 1),
                        "choose() picks some actions more often than probabilities() says. A random action may also be the best one: count that chance too.");
            }
        }
    }

    private void tally(Row row, double[] chances, int chosen) {
        Findings.require(
                Math.abs(Arrays.stream(chances).sum() - 1) < 1e-9,
                () -> "probabilities() gave " + Arrays.toString(chances)
                        + ", which does not add up to 1. Write every entry, with 0 for an illegal action");
        for (int action = 0; action < chances.length; action++) {
            Findings.require(
                    chances[action] >= 0 && (row.isLegal(action) || chances[action] == 0),
                    "probabilities() gave a negative chance, or a chance to an illegal action. Ask row.isLegal()");
            int group = row.value(action) == row.max() ? 0 : 1;
            excess[group][action] += (action == chosen ? 1 : 0) - chances[action];
            variance[group][action] += chances[action] * (1 - chances[action]);
        }
    }
}
