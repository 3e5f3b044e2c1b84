package renfort.engine.importing;

import static renfort.api.table.Column.STATE;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.setting.Table;
import renfort.api.table.Cells;
import renfort.api.table.Column;
import renfort.api.table.Header;
import renfort.api.table.Warnings;

/** One import under way, and what its layouts share: how some columns give each line's state. */
record TableReading(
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

        List<Integer> columnsAnd(Collection<Integer> others) {
            return Stream.concat(columns.stream(), others.stream()).toList();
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
        List<String> untaken = IntStream.range(0, header.size())
                .mapToObj(column -> taken.contains(column)
                        ? ""
                        : unqualified(header.headings().get(column)))
                .toList();
        List<Column> factors = states.factorCount() == 1
                        && STATE.matches(states.columns().get(0).name())
                ? List.of()
                : states.columns();
        List<Column> wanted = Stream.concat(factors.stream(), Stream.of(STATE)).toList();
        Map<Column, Integer> found = header.with(untaken).find(wanted, options.columns());
        for (Column column : wanted) {
            String heading = options.columns().heading(column).orElse("none");
            if (!found.containsKey(column) && !heading.equalsIgnoreCase("none")) {
                throw header.error(
                        "columns gives '" + heading + "' as the " + column.name() + ", but there is no such column");
            }
        }
        int state = found.getOrDefault(STATE, -1);
        if (!factors.isEmpty()
                && found.keySet().containsAll(factors)
                && options.columns().heading(STATE).isEmpty()) {
            return new Key(Keyed.FACTORS, factors.stream().map(found::get).toList());
        } else if (state >= 0) {
            followTuple(header, state);
            return new Key(Keyed.PLACE, List.of(state));
        }
        return unnamedKey(header, taken);
    }

    private Key unnamedKey(Header header, Collection<Integer> taken) {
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
        List<String> names = leading.stream().map(header::name).toList();
        if (leading.isEmpty()) {
            return trailing(header, taken);
        } else if (leading.size() == 1 && header.isUnnamed(leading.get(0))) {
            return new Key(Keyed.INDEX, leading);
        } else if (leading.size() == 1) {
            followTuple(header, leading.get(0));
        } else if (leading.size() != states.factorCount()) {
            throw header.error("it is not clear which of " + Warnings.quoted(names)
                    + " give the state. Name it, as in columns=state:" + names.get(0)
                    + ", or name a column for each factor");
        } else {
            follow(header, names);
        }
        return new Key(Keyed.PLACE, leading);
    }

    /** As "taxi_row" is the row. */
    private String unqualified(String heading) {
        String last = heading.replaceFirst(".*[ _.]", "");
        boolean qualified =
                !states.isFactor(heading) && last.length() > 2 && !STATE.matches(last) && states.isFactor(last);
        return qualified && options.columns().headings().isEmpty() ? last : heading;
    }

    /** A later column that holds each state once; else none, so that the lines are in order. */
    private Key trailing(Header header, Collection<Integer> taken) {
        List<Table.Line> lines = table.lines().stream()
                .filter(line ->
                        line.number() > header.line().number() && line.cells().size() == header.size())
                .toList();
        return IntStream.range(0, header.size())
                .filter(column -> !taken.contains(column))
                .filter(column -> Cells.variety(lines, column) == lines.size())
                .filter(column -> Cells.inColumn(lines, column).stream().allMatch(states::couldBeOne))
                .mapToObj(column -> new Key(Keyed.PLACE, List.of(column)))
                .findFirst()
                .orElse(Key.leading(0));
    }

    /** A heading such as "(col, row)" gives the order of the coordinates under it. */
    private void followTuple(Header header, int column) {
        List<String> parts = Cells.parts(header.name(column).replaceFirst("^[^(\\[]*+(?=[(\\[])", ""));
        if (states.factorCount() > 1
                && parts.size() == states.factorCount()
                && header.name(column).contains(",")) {
            follow(header, parts);
        }
    }

    /** Takes the order of the coordinates from their names. Those that are not known fill the places that are left. */
    private void follow(Header header, List<String> names) {
        List<Column> factors = states.columns();
        if (!options.factors().isEmpty()) {
            return;
        } else if (factors.get(0).name().equals("row")
                && names.stream().anyMatch(name -> name.matches("(?i)(.*[ _.])?[xy]"))) {
            String others =
                    factors.stream().skip(2).map(factor -> "," + factor.name()).collect(Collectors.joining());
            throw header.error("'" + names.get(0) + "' could be the row or the column. Give factors=row,column" + others
                    + " or factors=column,row" + others);
        }
        List<Column> left = new ArrayList<>(factors);
        List<Optional<Column>> known = new ArrayList<>();
        for (String heading : names) {
            String name = unqualified(heading);
            Optional<Column> factor = left.stream()
                    .filter(each -> each.matches(name) || each.name().startsWith(Table.folded(name)))
                    .findFirst();
            factor.ifPresent(left::remove);
            known.add(factor);
        }
        Iterator<Column> others = left.iterator();
        List<Column> order =
                known.stream().map(factor -> factor.orElseGet(others::next)).toList();
        states.follow(order.stream().mapToInt(factors::indexOf).toArray());
        if (!left.isEmpty()) {
            warnings.add("The coordinates " + Warnings.quoted(names) + " were read as factors="
                    + order.stream().map(Column::name).collect(Collectors.joining(",")) + ".");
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
