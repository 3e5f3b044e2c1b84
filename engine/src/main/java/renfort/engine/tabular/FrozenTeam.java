package renfort.engine.tabular;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import renfort.api.ActionValues;
import renfort.api.Ending;
import renfort.api.Hierarchy;
import renfort.api.Problem;
import renfort.api.Rng;
import renfort.api.Row;
import renfort.engine.results.TableLayout;
import renfort.engine.results.ValueTable;
import renfort.engine.world.Units;

/** What a hierarchy's units have learned, as a policy. It decides afresh at every step, so it needs no memory. */
final class FrozenTeam implements ActionValues {
    private final Units units;
    private final List<UnitAgent> agents;
    private final Row moves;
    private final double[] best;
    private final int[] chosenBy;

    FrozenTeam(Units units, List<UnitAgent> agents) {
        this.units = units;
        this.agents = agents;
        moves = new Row(units.world);
        best = new double[units.world.actionCount()];
        chosenBy = new int[best.length];
    }

    /** 1 for each action that the units' best choices lead to, and 0 for the others. */
    @Override
    public Row row(int state) {
        Arrays.fill(best, 0);
        follow(units.lead(state), state);
        return moves.load(state, best);
    }

    private void follow(int unit, int state) {
        UnitAgent agent = agents.get(unit);
        Row row = agent.learner.row(agent.role.view(state));
        for (int choice = 0; choice < row.size(); choice++) {
            int target = agent.role.targets[choice];
            if (row.bestChance(choice) > 0 && target < 0) {
                follow(~target, state);
            } else if (row.bestChance(choice) > 0) {
                best[target] = 1;
                chosenBy[target] = unit;
            }
        }
    }

    /** The world's own use of the units, in a state. */
    IntUnaryOperator steering(Rng ties) {
        var trained = new Hierarchy.Trained() {
            @Override
            public Hierarchy.Decision decide(int state) {
                int action = row(state).bestAction(ties);
                return new Hierarchy.Decision(chosenBy[action], action);
            }

            @Override
            public boolean wasCharged(int unit, int state, int choice, Ending ending) {
                UnitAgent agent = agents.get(unit);
                int charge = agent.role.charge(ending);
                return charge >= 0 && agent.charged[charge].get(agent.role.view(state), choice) > 0;
            }
        };
        return state -> units.hierarchy.steer(state, trained);
    }

    /** What the unit in command thinks of its choices. */
    Map<String, Double> opinion(int state) {
        UnitAgent lead = agents.get(units.lead(state));
        return values(lead, lead.role.view(state));
    }

    /** Each unit's values, wherever it has decided. */
    ValueTable table() {
        SortedMap<Integer, Map<String, Double>> rows = new TreeMap<>();
        for (int unit = 0; unit < agents.size(); unit++) {
            for (int view : agents.get(unit).visited.states()) {
                rows.put(units.tabledState(unit, view), values(agents.get(unit), view));
            }
        }
        Problem tabled = units.tabled();
        return ValueTable.of(
                TableLayout.unmapped(tabled),
                rows.keySet().stream().mapToInt(Integer::intValue).toArray(),
                (state, values) -> Arrays.setAll(
                        values,
                        action -> requireNonNull(rows.get(state))
                                .getOrDefault(tabled.actions().get(action), Double.NEGATIVE_INFINITY)));
    }

    private static Map<String, Double> values(UnitAgent agent, int view) {
        return ValueTable.named(ValueTable.values(agent.learner.row(view)), agent.role.problem());
    }
}
