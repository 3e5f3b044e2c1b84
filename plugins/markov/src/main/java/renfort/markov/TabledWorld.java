package renfort.markov;

import static renfort.api.table.Column.PROBABILITY;
import static renfort.api.table.Column.STATE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import renfort.api.Ending;
import renfort.api.Factor;
import renfort.api.InputException;
import renfort.api.LegalActions;
import renfort.api.Space;
import renfort.api.kit.ModelledWorld;
import renfort.api.kit.StateIndex;
import renfort.api.setting.Input;
import renfort.api.setting.Spelling;
import renfort.api.setting.Table;
import renfort.api.table.Columns;
import renfort.api.table.Rows;
import renfort.api.table.Warnings;

/** The world of an {@link OutcomeTable}. */
final class TabledWorld extends ModelledWorld implements LegalActions {
    private static final Ending END = Ending.neutral("end");

    private final Space space;
    private final List<String> actions;
    private final int[] first;
    private final int[] next;
    private final double[] probability;
    private final double[] reward;
    private final BitSet ending = new BitSet();
    private final int[] startStates;
    private final double[] startChances;
    private final List<String> warnings = new ArrayList<>();

    /** @param start a table of states and their chances, a state, or no name for the first state */
    TabledWorld(OutcomeTable table, Input start) {
        space = Space.of(new Factor("state", table.states.size(), table.states.list()));
        actions = table.actions.list();
        first = table.first;
        next = table.next;
        probability = table.probability;
        reward = table.reward;
        IntStream.range(0, next.length).forEach(i -> ending.set(i, table.ending.get(i) || !table.live.get(next[i])));
        if (start instanceof Table starts) {
            Rows rows = Rows.require(starts, Columns.NONE, List.of(STATE, PROBABILITY), List.of());
            startStates = rows.lines().stream()
                    .mapToInt(line -> live(table, rows.text(line, STATE), starts.name() + ", line " + line.number()))
                    .toArray();
            startChances = rows.lines().stream()
                    .mapToDouble(line -> OutcomeTable.chance(rows, line))
                    .toArray();
            OutcomeTable.normalise(
                    startChances,
                    0,
                    startChances.length,
                    sum -> starts.error("the probabilities sum to " + sum + ", not 1"));
            warnings.addAll(rows.warnings().about("env.start"));
        } else {
            startStates = new int[] {
                start.name().isEmpty() ? table.live.nextSetBit(0) : live(table, start.name(), "env.start")
            };
            startChances = new double[] {1};
        }
        noteOddStates(table, table.rows.warnings());
        warnings.addAll(table.rows.warnings().about("env.file"));
    }

    private static int live(OutcomeTable table, String name, String place) {
        int state = table.states
                .find(name)
                .orElseThrow(() ->
                        Spelling.unknown("state", name, table.states.list()).at(place));
        if (!table.live.get(state)) {
            throw new InputException("'" + name + "' has no rows, so it is terminal and cannot be a start").at(place);
        }
        return state;
    }

    /** A slip in a name makes one state that is never left, and often another that is never reached. */
    private void noteOddStates(OutcomeTable table, Warnings found) {
        found.name(
                "These states are never left, so they end the episode",
                IntStream.range(0, next.length)
                        .filter(i -> ending.get(i) && !table.ending.get(i))
                        .map(i -> next[i])
                        .distinct()
                        .mapToObj(table.states::name)
                        .toList());
        var named = new BitSet();
        var entered = new StateIndex();
        Arrays.stream(startStates).forEach(entered::add);
        for (int number = 0; number < entered.size(); number++) {
            int state = entered.state(number);
            for (int i = first[state * actions.size()]; i < first[(state + 1) * actions.size()]; i++) {
                named.set(next[i]);
                if (!ending.get(i) && probability[i] > 0) {
                    entered.add(next[i]);
                }
            }
        }
        found.name(
                "These states are never reached from the start",
                table.live.stream()
                        .filter(state -> !named.get(state) && entered.find(state) < 0)
                        .mapToObj(table.states::name)
                        .toList());
    }

    @Override
    public List<String> warnings() {
        return warnings;
    }

    @Override
    public Space space() {
        return space;
    }

    @Override
    public List<String> actions() {
        return actions;
    }

    @Override
    public boolean isLegal(int state, int action) {
        int pair = state * actions.size() + action;
        return first[pair] < first[pair + 1];
    }

    @Override
    public void starts(Starts starts) {
        for (int i = 0; i < startStates.length; i++) {
            starts.add(startChances[i], startStates[i]);
        }
    }

    @Override
    public void outcomes(int state, int action, Outcomes outcomes) {
        int pair = state * actions.size() + action;
        for (int i = first[pair]; i < first[pair + 1]; i++) {
            outcomes.add(probability[i], next[i], reward[i], ending.get(i) ? END : null);
        }
    }
}
