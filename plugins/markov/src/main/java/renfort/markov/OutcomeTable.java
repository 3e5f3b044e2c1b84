package renfort.markov;

import static renfort.api.table.Column.ACTION;
import static renfort.api.table.Column.DONE;
import static renfort.api.table.Column.NEXT_STATE;
import static renfort.api.table.Column.PROBABILITY;
import static renfort.api.table.Column.REWARD;
import static renfort.api.table.Column.STATE;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import renfort.api.InputException;
import renfort.api.kit.ChainTable;
import renfort.api.setting.Numbers;
import renfort.api.setting.Table;
import renfort.api.table.Cells;
import renfort.api.table.Column;
import renfort.api.table.Columns;
import renfort.api.table.Names;
import renfort.api.table.Rows;

/** A decision process as its table lists it. An action without rows is illegal, and a state without any is an end. */
final class OutcomeTable {
    private static final int MOST_PAIRS = 50_000_000;

    final Rows rows;
    final Names states;
    final Names actions;
    // The outcomes of pair p, which is state × actions + action, run from first[p] to first[p + 1].
    final int[] first;
    final int[] next;
    final double[] probability;
    final double[] reward;
    /** The outcomes that the table itself marks as endings. */
    final BitSet ending = new BitSet();
    /** The states that have a legal action. */
    final BitSet live = new BitSet();

    private final Table table;
    private final boolean literal;

    /** @param literal whether each spelling is a name of its own, and only English headings mark an ending */
    static OutcomeTable read(Table table, Columns given, boolean literal) {
        Column terminated = literal ? new Column("terminated", List.of("terminal")) : Column.TERMINATED;
        Column done = literal ? new Column("done", List.of()) : DONE;
        List<Column> optional = List.of(PROBABILITY, terminated, done);
        Rows rows = Rows.find(table, given, List.of(STATE, ACTION, NEXT_STATE, REWARD), optional)
                .orElseThrow(() -> Rows.refusal(table, given, List.of(STATE, ACTION, NEXT_STATE, PROBABILITY, REWARD)));
        if (rows.has(terminated) && rows.has(done)) {
            rows.warnings().unused(List.of(rows.heading(done)));
        }
        return new OutcomeTable(rows, rows.has(terminated) ? terminated : done, literal);
    }

    private OutcomeTable(Rows rows, Column terminated, boolean literal) {
        this.rows = rows;
        this.literal = literal;
        table = rows.header().table();
        List<Table.Line> lines = rows.lines();
        states = literal ? Names.literal() : names(STATE, ACTION);
        actions = literal ? Names.literal() : names(ACTION, STATE);
        int[] from =
                lines.stream().mapToInt(line -> states.add(name(line, STATE))).toArray();
        int[] action =
                lines.stream().mapToInt(line -> actions.add(name(line, ACTION))).toArray();
        int[] to = lines.stream().mapToInt(line -> states.add(successor(line))).toArray();
        if ((long) states.size() * actions.size() > MOST_PAIRS) {
            throw table.error(
                    "it has over 50,000,000 pairs of a state and an action; let states share their actions' names");
        }
        int[] pair = IntStream.range(0, lines.size())
                .map(row -> from[row] * actions.size() + action[row])
                .toArray();
        int[] legal = legalRows(pair);
        Arrays.stream(legal).forEach(row -> live.set(from[row]));
        first = new int[states.size() * actions.size() + 1];
        Arrays.stream(legal).forEach(row -> first[pair[row]]++);
        Arrays.parallelPrefix(first, Integer::sum);
        int[] rowAt = new int[legal.length];
        for (int i = legal.length - 1; i >= 0; i--) {
            rowAt[--first[pair[legal[i]]]] = legal[i];
        }
        next = Arrays.stream(rowAt).map(row -> to[row]).toArray();
        probability = Arrays.stream(rowAt)
                .mapToDouble(row -> chance(rows, lines.get(row)))
                .toArray();
        reward = Arrays.stream(rowAt)
                .mapToDouble(row -> isIllegalButImpossible(lines.get(row)) ? 0 : rows.number(lines.get(row), REWARD))
                .toArray();
        for (int i = 0; i < rowAt.length; i++) {
            Table.Line line = lines.get(rowAt[i]);
            ending.set(i, rows.isTrue(line, terminated) || (!literal && rows.isGap(line, NEXT_STATE)));
        }
        checkSpelling(rowAt);
        checkSums(rowAt);
        states.noteSpellings(rows.warnings());
        actions.noteSpellings(rows.warnings());
    }

    /** Where 1 and 01 both have all their outcomes for one choice, they are two things. */
    private Names names(Column column, Column other) {
        Set<String> spellings = new HashSet<>(Cells.inColumn(rows.lines(), rows.index(column)));
        if (spellings.stream().map(Cells::key).distinct().count() == spellings.size()) {
            return new Names();
        }
        Map<List<String>, Double> sums = new HashMap<>();
        rows.lines().stream()
                .filter(line -> !Cells.isIllegal(rows.cell(line, REWARD)))
                .forEach(line -> sums.merge(
                        List.of(rows.cell(line, column), rows.cell(line, other)), chance(rows, line), Double::sum));
        List<List<String>> whole = sums.entrySet().stream()
                .filter(sum -> sum.getValue() > 0.9)
                .map(Map.Entry::getKey)
                .toList();
        long merged = whole.stream()
                .map(pair -> List.of(Cells.key(pair.get(0)), pair.get(1)))
                .distinct()
                .count();
        return merged < whole.size() ? Names.literal() : new Names();
    }

    private String name(Table.Line line, Column column) {
        return literal ? rows.text(line, column) : rows.name(line, column);
    }

    /** A gap leads to an end, which needs a name. */
    private String successor(Table.Line line) {
        return !literal && rows.isGap(line, NEXT_STATE) ? "(none)" : rows.text(line, NEXT_STATE);
    }

    /** The rows of the pairs in which no possible outcome pays -inf. */
    private int[] legalRows(int[] pair) {
        var possible = new BitSet();
        var illegal = new BitSet();
        for (int row = 0; row < pair.length; row++) {
            Table.Line line = rows.lines().get(row);
            if (!isIllegalButImpossible(line)) {
                (Cells.isIllegal(rows.cell(line, REWARD)) ? illegal : possible).set(pair[row]);
            }
        }
        int[] legal = IntStream.range(0, pair.length)
                .filter(row -> possible.get(pair[row]) && !illegal.get(pair[row]))
                .toArray();
        if (legal.length == 0) {
            throw table.error("every action pays -inf, so none is legal");
        }
        return legal;
    }

    /** Whether a row that pays -inf cannot happen. */
    private boolean isIllegalButImpossible(Table.Line line) {
        return Cells.isIllegal(rows.cell(line, REWARD)) && !rows.isGap(line, PROBABILITY) && chance(rows, line) == 0;
    }

    /** A slip of case or accent would otherwise make a new state, and a terminal one. */
    private void checkSpelling(int[] rowAt) {
        Map<String, String> spellings = new HashMap<>();
        live.stream().mapToObj(states::name).forEach(name -> spellings.put(Table.folded(name), name));
        for (int i = 0; i < next.length; i++) {
            String alike = live.get(next[i]) ? null : spellings.get(Table.folded(states.name(next[i])));
            if (alike != null) {
                throw table.error(
                        rows.lines().get(rowAt[i]).number(),
                        "'" + states.name(next[i]) + "' has no rows, but '" + alike
                                + "' has; spell them alike, or give the terminal state another name");
            }
        }
    }

    private void checkSums(int[] rowAt) {
        for (int pair = 0; pair + 1 < first.length; pair++) {
            if (first[pair] < first[pair + 1]) {
                Table.Line line = rows.lines().get(rowAt[first[pair]]);
                normalise(probability, first[pair], first[pair + 1], sum -> wrongSum(line, sum));
            }
        }
    }

    private InputException wrongSum(Table.Line line, String sum) {
        String choice = "'" + rows.cell(line, ACTION) + "' in '" + rows.cell(line, STATE) + "'";
        return table.error(
                line.number(),
                rows.has(PROBABILITY)
                        ? "the probabilities of " + choice + " sum to " + sum + ", not 1"
                        : choice + " has " + sum + " rows, so the table needs a column of probabilities; name it with"
                                + " env.columns=probability:HEADING");
    }

    /** Without that column, every outcome is sure. */
    static double chance(Rows rows, Table.Line line) {
        double chance = rows.has(PROBABILITY) ? rows.number(line, PROBABILITY) : 1;
        if (chance < 0 || chance > 1 + 1e-9) {
            throw rows.error(
                    line,
                    PROBABILITY,
                    "a probability is from 0 to 1, or has a % sign; this is " + rows.cell(line, PROBABILITY));
        }
        return chance;
    }

    static void normalise(double[] chances, int from, int to, Function<String, InputException> complaint) {
        double sum = Arrays.stream(chances, from, to).sum();
        if (!ChainTable.addsUp(Arrays.stream(chances, from, to).boxed().toList(), 1)) {
            throw complaint.apply(Numbers.round(sum, 6));
        }
        for (int i = from; i < to; i++) {
            chances[i] /= sum;
        }
    }
}
