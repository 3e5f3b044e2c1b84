package renfort.markov;

import static renfort.api.table.Column.NEXT_STATE;
import static renfort.api.table.Column.STATE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.setting.Table;
import renfort.api.table.Cells;
import renfort.api.table.Column;
import renfort.api.table.Columns;
import renfort.api.table.Header;
import renfort.api.table.Rows;
import renfort.api.table.Warnings;

/** Finds the walks in a table: one a row, one down a column, or a row for each visit. Their gaps stay in them. */
final class Sequences {
    /** Whether the first line is a header. */
    enum Headed {
        AUTO,
        TRUE,
        FALSE
    }

    private static final Column WHO = new Column(
            "who",
            Stream.concat(
                            Stream.of(
                                    "id",
                                    "episode",
                                    "visitor",
                                    "user",
                                    "customer",
                                    "client",
                                    "subject",
                                    "patient",
                                    "person",
                                    "agent",
                                    "walker",
                                    "walk",
                                    "sequence",
                                    "session",
                                    "run",
                                    "name",
                                    "user id",
                                    "visitor id",
                                    "customer id",
                                    "session id",
                                    "qui",
                                    "visiteur",
                                    "utilisateur",
                                    "sujet",
                                    "individu",
                                    "personne",
                                    "nom"),
                            Column.EPISODE.synonyms().stream())
                    .toList());
    private static final Column WHEN = Column.named(
            "step", "date", "timestamp", "day", "week", "month", "year", "jour", "semaine", "mois", "année");
    private static final Column REMARK = Column.named("remark", "note", "comment", "remarque", "commentaire");
    private static final List<Column> ALL = List.of(STATE, NEXT_STATE, WHO, WHEN);

    private final Table table;
    private final Columns given;
    private final Warnings warnings;

    private Sequences(Table table, Columns given, Warnings warnings) {
        this.table = table;
        this.given = given;
        this.warnings = warnings;
    }

    static List<List<String>> read(Table table, Columns given, Headed headed, Warnings warnings) {
        given.checkAmong(ALL);
        var reader = new Sequences(table, given, warnings);
        if (given.heading(STATE).isPresent()) {
            return reader.visits(Rows.require(table, given, List.of(STATE), List.of(NEXT_STATE, WHO, WHEN)));
        }
        return headed == Headed.FALSE ? asTheyStand(table.lines()) : reader.find(headed == Headed.TRUE);
    }

    private static List<List<String>> asTheyStand(List<Table.Line> lines) {
        return Header.width(lines) == 1
                ? List.of(lines.stream().map(line -> line.cell(0)).toList())
                : lines.stream().map(Table.Line::cells).toList();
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
            return under(0, true).orElseThrow();
        }
        return unheaded(apart, told);
    }

    private boolean standsApart(int index) {
        List<String> cells = table.lines().get(index).cells();
        Set<String> words =
                cells.stream().filter(cell -> !cell.isEmpty()).map(Cells::key).collect(Collectors.toSet());
        // Numbered headings meet the index's numbers again, so a first column is searched only where there is no other.
        boolean numbered = cells.get(0).isEmpty();
        return words.size() == cells.stream().filter(cell -> !cell.isEmpty()).count()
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
        boolean series = Stream.of(0, 1)
                .anyMatch(skipped -> named.size() > skipped + 1
                        && Cells.counts(Header.numbers(named.subList(skipped, named.size())))
                        && (!Table.isNumeric(named.get(skipped))
                                || !Table.isNumeric(below.get(0).cell(1))));
        if (!((fits && (isKnown(named) || indexed)) || series || (told && fits && top == 0))) {
            return Optional.empty();
        }
        Rows rows = Rows.under(table, top, given, ALL);
        List<Integer> others =
                header.unused(Stream.of(NEXT_STATE, WHO, WHEN).map(rows::index).toList(), rows.lines());
        List<Integer> candidates = others.stream()
                .filter(column -> !REMARK.matches(header.name(column)))
                .toList();
        if (rows.has(STATE)) {
            return Optional.of(visits(rows));
        } else if (candidates.size() == 1) {
            return Optional.of(visits(Rows.under(table, top, withState(header.name(candidates.get(0))), ALL)));
        } else if (!series && !told) {
            throw table.error(
                    header.line().number(),
                    "if each row is a visit, name the column of the states, as in columns=state:"
                            + header.name(others.isEmpty() ? 0 : others.get(others.size() - 1))
                            + "; if each row is a sequence, give header=true");
        }
        table.lines().subList(0, top).forEach(line -> warnings.skip(line.number(), Warnings.NOTE));
        boolean labelled = series && Header.numbers(named).isEmpty();
        List<Integer> times = others.stream()
                .filter(column -> !labelled || column > (indexed ? 1 : 0))
                .filter(column -> column > 0 || !indexed)
                .toList();
        int from = times.isEmpty() ? 0 : times.get(0);
        return Optional.of(rows.lines().stream()
                .map(line -> line.cells()
                        .subList(
                                Math.min(from, line.cells().size()),
                                line.cells().size()))
                .toList());
    }

    private Columns withState(String stateHeading) {
        Map<String, String> headings = new LinkedHashMap<>(given.headings());
        headings.put("state", stateHeading);
        return new Columns(given.option(), headings);
    }

    private List<List<String>> unheaded(int apart, boolean told) {
        List<Table.Line> lines = new ArrayList<>(table.lines());
        int width = Header.width(lines.subList(apart, lines.size()));
        boolean recurring =
                lines.stream().flatMap(line -> line.cells().stream()).distinct().count()
                        < lines.stream().mapToLong(line -> line.cells().size()).sum();
        int titles = told ? Math.max(1, apart) : 0;
        while (titles < apart && isTitle(lines.get(titles), width)) {
            titles++;
        }
        lines.subList(0, titles).forEach(line -> warnings.skip(line.number(), Warnings.NOTE));
        lines.subList(0, titles).clear();
        Table.Line top = lines.get(0);
        Table.Line last = lines.get(lines.size() - 1);
        if (lines.size() > 1 && last.cell(0).matches("Levels:|dtype:|Name:|Length:")) {
            warnings.skip(lines.remove(lines.size() - 1).number(), Warnings.NOTE);
        }
        if (isLabelled(lines)) {
            return labelled(lines);
        } else if (titles < apart && width == 1 && isHeading(top, lines.get(1), recurring)) {
            warnings.skip(
                    lines.remove(0).number(),
                    "'" + top.cell(0) + "' never comes again, so it was taken for a header; header=false keeps it");
        } else if (titles < apart
                && width > 1
                && recurring
                && top.cells().stream().noneMatch(Table::isNumeric)) {
            throw table.error(
                    top.number(),
                    "none of these words comes again. Give header=true if they are a title, or a header over one sequence"
                            + " a row; columns=who:HEADING,state:HEADING if each row is a visit; or header=false if they are states");
        }
        long single = lines.stream().filter(line -> line.cells().size() == 1).count();
        Optional<Table.Line> wide =
                lines.stream().filter(line -> line.cells().size() > 1).findFirst();
        if (2 * single > lines.size() && wide.isPresent()) {
            throw table.error(
                    wide.get().number(),
                    "most rows hold one state, but this one has "
                            + wide.get().cells().size()
                            + " cells. Put a name with spaces between quotes, or give header=false if each row is a sequence");
        }
        return asTheyStand(lines);
    }

    /** A sentence over a column, or a lone cell over rows. */
    private static boolean isTitle(Table.Line line, int width) {
        return (width == 1) == (line.cells().size() > 1)
                || (line.cell(0).matches("#|.*\\s.*") && line.cells().size() != width);
    }

    private static boolean isHeading(Table.Line top, Table.Line next, boolean recurring) {
        boolean number = Table.isNumeric(top.cell(0));
        return !Cells.isGap(top.cell(0))
                && (number != Table.isNumeric(next.cell(0))
                        ? !number || top.cell(0).equals("0")
                        : !number && recurring);
    }

    /** Numbers before words, or a count before states that it soon leaves behind, say when or who. */
    private static boolean isLabelled(List<Table.Line> lines) {
        List<String> firsts = lines.stream().map(line -> line.cell(0)).toList();
        Set<String> others = lines.stream()
                .flatMap(line -> line.cells().stream().skip(1))
                .distinct()
                .filter(cell -> !Cells.isGap(cell))
                .map(Cells::key)
                .collect(Collectors.toSet());
        long unmet = firsts.stream()
                .filter(first -> !others.contains(Cells.key(first)))
                .count();
        return lines.size() > 1
                && !others.isEmpty()
                && firsts.stream().allMatch(first -> Table.isNumeric(first) || isDate(first))
                && (others.stream().noneMatch(Table::isNumeric)
                        || (Cells.counts(firsts) && 2 * unmet > lines.size() && lines.size() > 3));
    }

    private List<List<String>> labelled(List<Table.Line> lines) {
        boolean distinct = lines.stream().map(line -> line.cell(0)).distinct().count() == lines.size();
        boolean wide = Header.width(lines) > 2;
        warnings.add("The first column was read as " + (distinct && !wide ? "the time" : "who walked")
                + ", and not as states; header=false takes it for states.");
        Map<String, List<String>> walks = new LinkedHashMap<>();
        lines.forEach(line -> walks.computeIfAbsent(
                        wide ? "line " + line.number() : distinct ? "" : Cells.key(line.cell(0)),
                        who -> new ArrayList<>())
                .addAll(wide ? line.cells().subList(1, line.cells().size()) : List.of(line.cell(1))));
        return List.copyOf(walks.values());
    }

    /** One row a visit, or a move if there is a column for the next state. */
    private List<List<String>> visits(Rows rows) {
        List<Table.Line> lines = new ArrayList<>(rows.lines());
        if (rows.has(NEXT_STATE)) {
            rows.warnings().list().forEach(warnings::add);
            return lines.stream()
                    .map(line -> List.of(rows.cell(line, STATE), rows.cell(line, NEXT_STATE)))
                    .toList();
        }
        Map<List<String>, List<Table.Line>> walks = new LinkedHashMap<>();
        int part = 0;
        String who = "";
        for (Table.Line line : lines) {
            part += rows.isUnderRepeat(line) ? 1 : 0;
            // A spreadsheet names somebody on their first row alone.
            who = !rows.has(WHO) || (rows.cell(line, WHO).isEmpty() && !who.isEmpty())
                    ? who
                    : Cells.key(rows.name(line, WHO));
            walks.computeIfAbsent(List.of(String.valueOf(part), who), key -> new ArrayList<>())
                    .add(line);
        }
        if (rows.has(WHO) && walks.size() == lines.size() && lines.size() > 1) {
            throw rows.error(
                    lines.get(0),
                    WHO,
                    "no value of this column comes twice, so nobody moves; if it only numbers the rows, give columns=who:none");
        }
        order(rows).ifPresent(order -> walks.values().forEach(walk -> sort(rows, walk, order)));
        rows.warnings().list().forEach(warnings::add);
        return walks.values().stream()
                .map(walk -> walk.stream().map(line -> rows.cell(line, STATE)).toList())
                .toList();
    }

    private static Optional<Comparator<Table.Line>> order(Rows rows) {
        if (!rows.has(WHEN)) {
            return Optional.empty();
        } else if (rows.lines().stream().allMatch(line -> isDate(rows.cell(line, WHEN)))) {
            return Optional.of(Comparator.comparing(line -> rows.cell(line, WHEN)));
        } else if (rows.lines().stream()
                .allMatch(line -> rows.cell(line, WHEN).matches("-?\\d++([.,]\\d*+)?(e[+-]\\d++)?"))) {
            return Optional.of(Comparator.comparingDouble(line -> rows.number(line, WHEN)));
        }
        rows.warnings()
                .add(
                        "The column '" + rows.header().name(rows.index(WHEN))
                                + "' holds neither numbers nor dates such as 2026-12-31, so the rows were taken in their own order.");
        return Optional.empty();
    }

    /** A time that comes twice out of order starts again, as the days of each month do, or is somebody else's. */
    private static void sort(Rows rows, List<Table.Line> walk, Comparator<Table.Line> order) {
        if (IntStream.range(1, walk.size()).anyMatch(i -> order.compare(walk.get(i - 1), walk.get(i)) > 0)) {
            walk.sort(order);
            for (int i = 1; i < walk.size(); i++) {
                if (order.compare(walk.get(i - 1), walk.get(i)) == 0) {
                    throw rows.error(
                            walk.get(i),
                            WHEN,
                            "the rows are out of order, and this time comes twice. Name the column that tells the walks"
                                    + " apart with columns=who:HEADING, or keep the rows' own order with columns=step:none");
                }
            }
        }
    }

    private static boolean isDate(String cell) {
        return cell.matches("\\d{4}[-/]\\d\\d[-/]\\d\\d([ T]\\d\\d:\\d\\d.*)?");
    }
}
