package renfort.engine.importing;

import static renfort.api.table.Column.STATE;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.setting.Table;
import renfort.api.table.Cells;
import renfort.api.table.Column;
import renfort.api.table.Header;
import renfort.api.table.Warnings;

/** One import under way, and what its layouts share: how some columns give each line's state. */
record Reading(
        Table table,
        ImportOptions options,
        StateFinder states,
        ActionFinder actions,
        Entries entries,
        Warnings warnings) {

    /** How the columns of a line give its state. */
    enum Keyed {
        /** By none: the lines are in order. */
        ORDER,
        /** By a column with no heading. */
        INDEX,
        /** By one column, or by one for each factor in the order of {@code factors=}. */
        PLACE,
        /** By one for each factor, in the world's order. */
        FACTORS
    }

    /** The columns that give the state. */
    record Key(Keyed by, List<Integer> columns) {
        /** The first so many columns. */
        static Key leading(int count) {
            return new Key(
                    count == 0 ? Keyed.ORDER : Keyed.PLACE,
                    IntStream.range(0, count).boxed().toList());
        }
    }

    int[] statesOf(List<Table.Line> lines, Key key) {
        List<List<Mention>> columns =
                key.columns.stream().map(column -> mentions(lines, column)).toList();
        return switch (key.by) {
            case ORDER -> states.inOrder(lines);
            case FACTORS -> states.byFactors(columns);
            case INDEX -> states.byOne(columns.get(0), true);
            case PLACE -> columns.size() == 1 ? states.byOne(columns.get(0), false) : states.byCoordinates(columns);
        };
    }

    static List<Mention> mentions(List<Table.Line> lines, int column) {
        return lines.stream().map(line -> Mention.at(line, column)).toList();
    }

    /** The columns for the state that a header names; else those before the first that is taken. */
    Key key(Header header, Collection<Integer> taken) {
        var rest = new Header(
                table,
                header.line(),
                IntStream.range(0, header.size())
                        .mapToObj(column ->
                                taken.contains(column) ? "" : header.headings().get(column))
                        .toList());
        List<Column> factors = states.factorCount() == 1
                        && STATE.matches(states.columns().get(0).name())
                ? List.of()
                : states.columns();
        Map<Column, Integer> found =
                rest.find(Stream.concat(factors.stream(), Stream.of(STATE)).toList(), options.columns());
        for (Column column : Stream.concat(factors.stream(), Stream.of(STATE)).toList()) {
            options.columns()
                    .heading(column)
                    .filter(heading -> !found.containsKey(column) && !heading.equals("none"))
                    .ifPresent(heading -> {
                        throw table.error(
                                header.line().number(),
                                "columns gives '" + heading + "' as the " + column.name()
                                        + ", but there is no such column");
                    });
        }
        if (!factors.isEmpty()
                && found.keySet().containsAll(factors)
                && options.columns().heading(STATE).isEmpty()) {
            return new Key(Keyed.FACTORS, factors.stream().map(found::get).toList());
        } else if (found.containsKey(STATE)) {
            return new Key(Keyed.PLACE, List.of(found.getOrDefault(STATE, 0)));
        }
        List<Integer> leading = new ArrayList<>(IntStream.range(0, header.size())
                .takeWhile(column -> !taken.contains(column))
                .boxed()
                .toList());
        // An index counts for nothing beside other columns, unless it has one level for each factor.
        boolean levels = leading.size() == states.factorCount()
                && leading.stream()
                        .allMatch(column -> header.headings().get(column).isEmpty());
        while (!levels && leading.size() > 1 && header.isUnnamed(leading.get(0))) {
            leading.remove(0);
        }
        if (leading.size() == 1 && header.isUnnamed(leading.get(0))) {
            return new Key(Keyed.INDEX, leading);
        }
        checkLeading(header, leading, found);
        return new Key(leading.isEmpty() ? Keyed.ORDER : Keyed.PLACE, leading);
    }

    private void checkLeading(Header header, List<Integer> leading, Map<Column, Integer> found) {
        List<String> names = leading.stream().map(header::name).toList();
        List<String> factors = states.columns().stream().map(Column::name).toList();
        if (leading.size() > 1
                && (leading.size() != factors.size()
                        || (options.factors().isEmpty()
                                && found.entrySet().stream()
                                        .anyMatch(entry ->
                                                factors.indexOf(entry.getKey().name())
                                                        != leading.indexOf(entry.getValue()))))) {
            throw table.error(
                    header.line().number(),
                    "it is not clear which of " + Warnings.quoted(names)
                            + " give the state. Name them, as in columns=state:" + names.get(0)
                            + (factors.size() == 1
                                    ? ""
                                    : " or columns=" + String.join(":HEADING,", factors) + ":HEADING"));
        } else if (leading.size() > 1 && options.factors().isEmpty()) {
            if (factors.subList(0, 2).equals(List.of("row", "column"))
                    && names.stream().anyMatch(name -> name.matches("(?i)(.*[ _.])?[xy]"))) {
                String others = String.join(
                        "", factors.stream().skip(2).map(name -> "," + name).toList());
                throw table.error(
                        header.line().number(),
                        "'" + names.get(0) + "' could be the row or the column. Give factors=row,column" + others
                                + " or factors=column,row" + others);
            }
            warnings.add("The columns " + Warnings.quoted(names) + " were read as " + String.join(", ", factors)
                    + "; factors= gives another order.");
        }
    }

    /** Whether a line has mostly numbers, but for those that could give its state. */
    boolean isData(Table.Line line) {
        long numbers = line.cells().stream()
                .filter(cell -> !cell.isEmpty() && Cells.isValue(cell))
                .count();
        return numbers > 0
                && (2 * numbers >= line.cells().size() - 1 || numbers >= actions.count())
                && !Header.isNote(line);
    }
}
