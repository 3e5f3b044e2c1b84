package renfort.explorers;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import renfort.api.Explorer;
import renfort.api.ExplorerProvider;
import renfort.api.Rng;
import renfort.api.Row;
import renfort.api.Transition;
import renfort.api.kit.Described;
import renfort.api.kit.StateTable;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;

/** Upper confidence bounds (Auer and others, 2002): the best of Q(s, a) + c √(ln N(s) / N(s, a)), the untried first. */
public final class Ucb extends Described implements ExplorerProvider {
    private static final Parameter<Double> C =
            Parameter.number("c", 2, Range.NOT_NEGATIVE, "the weight of doubt, in units of value");

    public Ucb() {
        super("ucb", "Takes the action that could be best, given how little it was tried", C);
    }

    @Override
    public Explorer create(Request request) {
        double c = request.get(C);
        var tries = new StateTable(request.problem().space(), request.problem().actionCount());
        var bounds = new Row(request.problem());
        double[] scratch = new double[bounds.size()];
        return new Explorer() {
            @Override
            public int choose(Row row, Rng random) {
                return bounds(row).bestAction(random);
            }

            @Override
            public void probabilities(Row row, double[] chances) {
                Arrays.setAll(chances, bounds(row)::bestChance);
            }

            private Row bounds(Row row) {
                double total = 0;
                for (int action = 0; action < scratch.length; action++) {
                    scratch[action] = tries.get(row.state(), action);
                    total += scratch[action];
                }
                double log = StrictMath.log(total);
                for (int action = 0; action < scratch.length; action++) {
                    scratch[action] = scratch[action] == 0
                            ? Double.MAX_VALUE
                            : row.value(action) + c * Math.sqrt(log / scratch[action]);
                }
                return bounds.load(row.state(), scratch);
            }

            @Override
            public void observe(Transition step) {
                tries.add(step.state(), step.action(), 1);
            }

            @Override
            public void save(DataOutput out) throws IOException {
                tries.save(out);
            }

            @Override
            public void restore(DataInput in) throws IOException {
                tries.restore(in);
            }
        };
    }
}
