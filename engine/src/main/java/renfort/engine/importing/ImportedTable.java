package renfort.engine.importing;

import static renfort.api.table.Column.ACTION;
import static renfort.api.table.Column.STATE;
import static renfort.api.table.Column.VALUE;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import renfort.api.Problem;
import renfort.api.setting.Table;
import renfort.api.table.Cells;
import renfort.api.table.Column;
import renfort.api.table.Header;
import renfort.api.table.Warnings;
import renfort.engine.results.ValueTable;

/**
 * A Q table as a user's own program saves it: one state a line, or one state and action a line.
 *
 * @param assumedOrder whether its actions were taken in the world's order, for want of their names
 */
public record ImportedTable(ValueTable values, List<String> warnings, boolean assumedOrder) {
    private static final Pattern LABEL = Pattern.compile("(?:(?i:state|[eé]tat) )?(.*?\\S) ?: ?(\\S*)");
    private static final Pattern INDEXED = Pattern.compile("[qQ]\\w*+((?:\\[[^\\[\\]]++])++|\\([^()]++\\))=?");

    public static ImportedTable read(Table saved, Problem problem, ImportOptions options) {
        var table = new Table(
                saved.name(),
                saved.content(),
                saved.lines().stream().map(ImportedTable::withoutLabels).toList(),
                saved.marks());
        var warnings = new Warnings();
        var states = new StateFinder(table, problem.space(), options, warnings);
        var actions = new ActionFinder(table, problem.actions(), options);
        List<Column> known = Stream.of(List.of(STATE, ACTION, VALUE), states.columns(), actions.columns())
                .flatMap(List::stream)
                .toList();
        options.columns().checkAmong(known);
        var reading =
                new TableReading(table, options, states, actions, new Entries(table, problem, warnings), warnings);
        var wide = new StateLines(reading, table, states, actions);

        Optional<Header> header = wide.namedHeader();
        // An action may be called 'a' or 'move', and a line of pairs may happen to name every action.
        int above = header.filter(wide::namesEveryAction)
                .map(found -> found.line().number())
                .orElse(Integer.MAX_VALUE);
        if (!new PairLines(reading).readHeaded(above)) {
            header.ifPresentOrElse(wide::read, () -> new BareLines(reading, wide).read());
        }
        return new ImportedTable(reading.entries().table(), warnings.list(), actions.assumedOrder());
    }

    /** What printf puts around the cells, as in "State 12: 0.5 0.1" or "Q[12][0] = 0.5". */
    private static Table.Line withoutLabels(Table.Line line) {
        List<String> cells = new ArrayList<>(line.cells());
        if (!Table.isNumeric(cells.get(cells.size() - 1))) {
            return line;
        }
        if (cells.size() > 2
                && cells.get(0).matches("(?i)state|[eé]tat")
                && (cells.get(1).endsWith(":") || cells.get(2).equals(":"))) {
            cells.remove(0);
        }
        Matcher indexed = INDEXED.matcher(cells.get(0));
        Matcher label = LABEL.matcher(cells.get(0));
        if (indexed.matches() && cells.size() > 1) {
            cells.remove(0);
            cells.addAll(0, Cells.parts(indexed.group(1)));
        } else if (label.matches()
                && (label.group(2).isEmpty()
                        || (Table.isNumeric(label.group(2)) && cells.get(0).contains(": ")))) {
            cells.set(0, label.group(1));
            if (!label.group(2).isEmpty()) {
                cells.add(1, label.group(2));
            }
        }
        cells.removeIf(cell -> cell.equals(":") || cell.equals("=") || cell.equals("->"));
        cells.replaceAll(cell -> cell.matches("\\d++:") ? cell.replace(":", "") : cell);
        return cells.equals(line.cells()) ? line : new Table.Line(line.number(), List.copyOf(cells));
    }
}
