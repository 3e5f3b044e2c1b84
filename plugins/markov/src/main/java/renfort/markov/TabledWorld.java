package renfort.markov;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import renfort.api.Ending;
import renfort.api.Factor;
import renfort.api.InputException;
import renfort.api.LegalActions;
import renfort.api.Space;
import renfort.api.kit.ChainTable;
import renfort.api.kit.ModelledWorld;
import renfort.api.setting.Input;
import renfort.api.setting.Numbers;
import renfort.api.setting.Spelling;
import renfort.api.setting.Table;

/** A world read from rows of outcomes. An action without rows is illegal in that state, and a state without any is an end. */
final class TabledWorld extends ModelledWorld implements LegalActions {
    private static final Ending END = Ending.neutral("end");
    private static final Set<String> YES = Set.of("true", "1", "yes", "y", "vrai", "oui");
    private static final Set<String> NO = Set.of("false", "0", "no", "n", "faux", "non", "");
    private static final List<String> TERMINATED = List.of("terminated", "terminal", "done");
    private static final int MOST_PAIRS = 50_000_000;

    private final Map<String, Integer> states = new LinkedHashMap<>();
    private final Map<String, Integer> actions = new LinkedHashMap<>();
    private final int liveStates;
    // The outcomes of pair p, which is state × actions + action, run from first[p] to first[p + 1].
    private final int[] first;
    private final int[] next;
    private final double[] probability;
    private final double[] reward;
    private final BitSet ending = new BitSet();
    private final int[] startStates;
    private final double[] startChances;

    TabledWorld(Table table, Input start) {
        Table.Body body = table.require(List.of("state", "action", "next_state", "probability", "reward"), TERMINATED);
        int terminated = TERMINATED.stream()
                .mapToInt(body::column)
                .filter(column -> column >= 0)
                .findFirst()
                .orElse(-1);
        List<Table.Line> lines = body.lines();
        int[] from = number(table, body, "state", states);
        liveStates = states.size();
        int[] action = number(table, body, "action", actions);
        int[] to = number(table, body, "next_state", states);
        checkSpelling(table, body, to);
        if ((long) states.size() * actions.size() > MOST_PAIRS) {
            throw table.error(
                    "it has over 50,000,000 pairs of a state and an action; let states share their actions' names");
        }
        int[] pair = IntStream.range(0, lines.size())
                .map(row -> from[row] * actions.size() + action[row])
                .toArray();
        first = new int[states.size() * actions.size() + 1];
        Arrays.stream(pair).forEach(each -> first[each]++);
        Arrays.parallelPrefix(first, Integer::sum);
        int[] rowAt = new int[lines.size()];
        for (int row = lines.size() - 1; row >= 0; row--) {
            rowAt[--first[pair[row]]] = row;
        }
        next = Arrays.stream(rowAt).map(row -> to[row]).toArray();
        probability = Arrays.stream(rowAt)
                .mapToDouble(row -> chance(table, lines.get(row), body.column("probability")))
                .toArray();
        reward = Arrays.stream(rowAt)
                .mapToDouble(row -> table.number(lines.get(row), body.column("reward")))
                .toArray();
        for (int i = 0; i < rowAt.length; i++) {
            ending.set(i, isYes(table, lines.get(rowAt[i]), terminated) || next[i] >= liveStates);
        }
        for (int each = 0; each + 1 < first.length; each++) {
            if (first[each] < first[each + 1]) {
                Table.Line line = lines.get(rowAt[first[each]]);
                normalise(
                        probability,
                        first[each],
                        first[each + 1],
                        sum -> table.error(
                                line.number(),
                                "the probabilities of '" + line.cell(body.column("action")) + "' in '"
                                        + line.cell(body.column("state")) + "' sum to " + sum + ", not 1"));
            }
        }

        if (start instanceof Table starts) {
            Table.Body rows = starts.require(List.of("state", "probability"), List.of());
            startStates = rows.lines().stream()
                    .mapToInt(line ->
                            live(starts.text(line, rows.column("state")), starts.name() + ", line " + line.number()))
                    .toArray();
            startChances = rows.lines().stream()
                    .mapToDouble(line -> chance(starts, line, rows.column("probability")))
                    .toArray();
            normalise(
                    startChances,
                    0,
                    startChances.length,
                    sum -> starts.error("the probabilities sum to " + sum + ", not 1"));
        } else {
            startStates = new int[] {start.name().isEmpty() ? 0 : live(start.name(), "env.start")};
            startChances = new double[] {1};
        }
    }

    private static int[] number(Table table, Table.Body body, String column, Map<String, Integer> numbers) {
        return body.lines().stream()
                .mapToInt(
                        line -> numbers.computeIfAbsent(table.text(line, body.column(column)), name -> numbers.size()))
                .toArray();
    }

    /** A slip of case or accent would otherwise make a new state, and a terminal one. */
    private void checkSpelling(Table table, Table.Body body, int[] to) {
        Map<String, String> live = new HashMap<>();
        states.keySet().stream().limit(liveStates).forEach(name -> live.put(Table.folded(name), name));
        for (int row = 0; row < to.length; row++) {
            Table.Line line = body.lines().get(row);
            String name = line.cell(body.column("next_state"));
            if (to[row] >= liveStates && live.containsKey(Table.folded(name))) {
                throw table.error(
                        line.number(),
                        "'" + name + "' has no rows, but '" + live.get(Table.folded(name))
                                + "' has; spell them alike, or give the terminal state another name");
            }
        }
    }

    private int live(String name, String place) {
        Integer state = states.get(name);
        if (state == null) {
            throw Spelling.unknown("state", name, states.keySet()).at(place);
        } else if (state >= liveStates) {
            throw new InputException("'" + name + "' has no rows, so it is terminal and cannot be a start").at(place);
        }
        return state;
    }

    private static double chance(Table table, Table.Line line, int column) {
        double chance = table.number(line, column);
        if (chance < 0 || chance > 1 + 1e-9) {
            throw table.error(
                    line.number(),
                    column + 1,
                    "a probability is from 0 to 1, or has a % sign; this is " + line.cell(column));
        }
        return chance;
    }

    private static boolean isYes(Table table, Table.Line line, int column) {
        String word = line.cell(column).toLowerCase(Locale.ROOT);
        if (!YES.contains(word) && !NO.contains(word)) {
            throw table.error(line.number(), column + 1, "'" + line.cell(column) + "' is neither true nor false");
        }
        return YES.contains(word);
    }

    private static void normalise(double[] chances, int from, int to, Function<String, InputException> complaint) {
        double sum = Arrays.stream(chances, from, to).sum();
        if (!ChainTable.addsUp(Arrays.stream(chances, from, to).boxed().toList(), 1)) {
            throw complaint.apply(Numbers.round(sum, 6));
        }
        for (int i = from; i < to; i++) {
            chances[i] /= sum;
        }
    }

    @Override
    public Space space() {
        return Space.of(new Factor("state", states.size(), List.copyOf(states.keySet())));
    }

    @Override
    public List<String> actions() {
        return List.copyOf(actions.keySet());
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
