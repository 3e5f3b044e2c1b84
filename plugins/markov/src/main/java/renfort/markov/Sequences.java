package renfort.markov;

import static renfort.api.table.Column.NEXT_STATE;
import static renfort.api.table.Column.STATE;
import static renfort.markov.Visits.WHEN;
import static renfort.markov.Visits.WHO;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.api.setting.Table;
import renfort.api.table.Cells;
import renfort.api.table.Column;
import renfort.api.table.Columns;
import renfort.api.table.Header;
import renfort.api.table.Rows;
import renfort.api.table.Warnings;

/** Finds the walks in a table: one a row, one down a column, or a row for each visit. Their gaps stay in them. */
record Sequences(Table table, Columns given, Warnings warnings) {
    /** Whether the first line is a header. */
    enum Headed {
        AUTO,
        TRUE,
        FALSE
    }

    private static final Column REMARK = Column.named("remark", "note", "comment", "remarque", "commentaire");
    private static final List<Column> ALL = List.of(STATE, NEXT_STATE, WHO, WHEN);

    static List<List<String>> read(Table saved, Columns given, Headed headed, Warnings warnings) {
        Table table = headed == Headed.FALSE ? saved : WalkText.tidied(saved);
        given.checkAmong(ALL);
        var reader = new Sequences(table, given, warnings);
        if (given.heading(STATE).isPresent()) {
            return Visits.read(Rows.require(table, given, List.of(STATE), List.of(NEXT_STATE, WHO, WHEN)), warnings);
        }
        if (headed == Headed.FALSE && !given.headings().isEmpty()) {
            throw new InputException(
                    "columns: without a header, give the place of the state too, as in columns=who:1,state:2");
        } else if (headed == Headed.TRUE && table.lines().size() == 1) {
            throw table.error("there is no row under the header");
        }
        return headed == Headed.FALSE ? BareSequences.asTheyStand(table.lines()) : reader.find(headed == Headed.TRUE);
    }

    private List<List<String>> find(boolean told) {
        List<Table.Line> lines = table.lines();
        // Only a line whose words never come back can be a title or a header.
        int apart = 0;
        while (apart < Math.min(lines.size() - 1, 5) && standsApart(apart)) {
            apart++;
        }
        for (int top = Math.max(apart, told ? 1 : 0) - 1; top >= 0; top--) {
            Optional<List<List<String>>> found = under(top, told);
            if (found.isPresent()) {
                return found.get();
            }
        }
        Header first = Header.at(table, 0);
        if (first.size() > 1
                && first.headings().get(0).isEmpty()
                && Cells.counts(first.headings().subList(1, first.size()))) {
            Optional<List<List<String>>> found = lines.size() > 1 ? under(0, true) : Optional.empty();
            return found.orElseThrow(() -> first.error("the rows do not fit under this header"));
        }
        return new BareSequences(table, warnings).read(apart, told);
    }

    private boolean standsApart(int index) {
        List<String> cells = table.lines().get(index).cells();
        List<String> filled = cells.stream().filter(cell -> !cell.isEmpty()).toList();
        Set<String> words = filled.stream().map(Cells::key).collect(Collectors.toSet());
        // Numbered headings meet the index's numbers again, so a first column is searched only where there is no other.
        boolean numbered = cells.get(0).isEmpty();
        return words.size() == filled.size()
                && table.lines().stream()
                        .skip(index + 1L)
                        .filter(line -> !line.cells().equals(cells) || cells.size() == 1 || !isKnown(cells))
                        .flatMap(line -> line.cells().stream().skip(numbered ? 1 : 0))
                        .distinct()
                        .map(Cells::key)
                        .noneMatch(words::contains);
    }

    private static boolean isKnown(List<String> headings) {
        return headings.stream()
                .anyMatch(heading -> heading.length() > 1 && ALL.stream().anyMatch(column -> column.matches(heading)));
    }

    /** Reads the table under one line, if that has the looks of a header. */
    private Optional<List<List<String>>> under(int top, boolean told) {
        Header header = Header.at(table, top);
        List<Table.Line> below = table.lines().subList(top + 1, table.lines().size());
        boolean indexed = header.size() > 1 && header.headings().get(0).isEmpty();
        boolean fits = Header.width(below) == header.size() || (indexed && Header.width(below) < header.size());
        List<String> named = header.headings().subList(indexed ? 1 : 0, header.size());
        boolean series = isSeries(named, below.get(0)) || isSeries(named.subList(1, named.size()), below.get(0));
        boolean timed = named.get(0).equals("t") && Table.isNumeric(below.get(0).cell(0));
        if (!((fits && (isKnown(named) || indexed || timed)) || series || (told && fits && top == 0))) {
            return Optional.empty();
        }
        Rows rows = Rows.under(table, top, given, ALL);
        List<Integer> others =
                header.unused(Stream.of(NEXT_STATE, WHO, WHEN).map(rows::index).toList(), rows.lines());
        List<Integer> candidates = others.stream()
                .filter(column -> !REMARK.matches(header.name(column)))
                .toList();
        if (rows.has(STATE)) {
            return Optional.of(Visits.read(rows, warnings));
        } else if (candidates.size() == 1) {
            return Optional.of(
                    Visits.read(Rows.under(table, top, withState(header.name(candidates.get(0))), ALL), warnings));
        } else if (!series && !told) {
            throw header.error("if each row is a visit, name the column of the states, as in columns=state:"
                    + header.name(others.isEmpty() ? 0 : others.get(others.size() - 1))
                    + "; if each row is a sequence, give header=true, or header=false if this line holds states too");
        }
        table.lines().subList(0, top).forEach(warnings::skipNote);
        boolean labelled = series && Header.numbers(named).isEmpty();
        List<Integer> times = others.stream()
                .filter(column -> !labelled || column > (indexed ? 1 : 0))
                .filter(column -> column > 0 || !indexed)
                .toList();
        warnings.unused(IntStream.range(indexed ? 1 : 0, header.size())
                .filter(column -> !times.contains(column))
                .mapToObj(header::name)
                .filter(name -> !series || Header.numbers(List.of(name)).isEmpty())
                .toList());
        return Optional.of(
                rows.lines().stream().map(line -> between(line, times)).toList());
    }

    /** Whether headings count the times, as t1 and t2 do. States may be numbered alike, as s1 and s2 are. */
    private static boolean isSeries(List<String> headings, Table.Line firstRow) {
        return headings.size() > 1
                && Cells.counts(Header.numbers(headings))
                && Header.numbers(List.of(headings.get(0), firstRow.cell(1))).isEmpty();
    }

    /** A row's cells from the first of some columns to the last. */
    private static List<String> between(Table.Line line, List<Integer> columns) {
        int end = Math.min(line.cells().size(), columns.isEmpty() ? 0 : columns.get(columns.size() - 1) + 1);
        return line.cells().subList(Math.min(end, columns.isEmpty() ? 0 : columns.get(0)), end);
    }

    private Columns withState(String stateHeading) {
        Map<String, String> headings = new LinkedHashMap<>(given.headings());
        headings.put("state", stateHeading);
        return new Columns(given.option(), headings);
    }
}
