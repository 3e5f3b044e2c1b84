package renfort.markov;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import renfort.api.setting.Table;
import renfort.api.table.Cells;
import renfort.api.table.Header;
import renfort.api.table.Warnings;

/** Walks under no header that is known: one a row, or one down a single column. */
record BareSequences(Table table, Warnings warnings) {
    static List<List<String>> asTheyStand(List<Table.Line> lines) {
        return Header.width(lines) == 1
                ? List.of(Cells.inColumn(lines, 0))
                : lines.stream().map(Table.Line::cells).toList();
    }

    /** @param apart how many of the first lines hold words that never come again */
    List<List<String>> read(int apart, boolean told) {
        List<Table.Line> lines = new ArrayList<>(table.lines());
        int width = Header.width(lines.subList(apart, lines.size()));
        boolean recurring =
                lines.stream().flatMap(line -> line.cells().stream()).distinct().count()
                        < lines.stream().mapToLong(line -> line.cells().size()).sum();
        int titles = told ? Math.max(1, apart) : 0;
        while (titles < apart && isTitle(lines.get(titles), width)) {
            titles++;
        }
        lines.subList(0, titles).forEach(warnings::skipNote);
        lines.subList(0, titles).clear();
        Table.Line top = lines.get(0);
        Table.Line last = lines.get(lines.size() - 1);
        if (lines.size() > 1 && last.cell(0).matches("Levels:|dtype:|Name:|Length:")) {
            warnings.skipNote(lines.remove(lines.size() - 1));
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
        if (width > 1
                && width <= 4
                && table.content().stripLeading().matches("(?s)\\[[^\\[\\n]*]\\s*\\n\\[.*")
                && lines.stream().allMatch(line -> line.cells().size() == width)) {
            throw table.error(
                    top.number(),
                    "each line could be one state or one sequence. Put states between quotes, or give header=false for sequences");
        }
        List<Table.Line> wide =
                lines.stream().filter(line -> line.cells().size() > 1).toList();
        if (!wide.isEmpty() && 2 * wide.size() < lines.size()) {
            throw table.error(
                    wide.get(0).number(),
                    "most rows hold one state, but this one has "
                            + wide.get(0).cells().size()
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
        List<String> firsts = Cells.inColumn(lines, 0);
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
                && firsts.stream().allMatch(first -> Table.isNumeric(first) || Visits.isDate(first))
                && (others.stream().noneMatch(Table::isNumeric)
                        || (Cells.counts(firsts) && 2 * unmet > lines.size() && lines.size() > 3));
    }

    private List<List<String>> labelled(List<Table.Line> lines) {
        boolean distinct = Cells.variety(lines, 0) == lines.size();
        boolean wide = Header.width(lines) > 2;
        warnings.add("The first column was read as " + (distinct && !wide ? "the time" : "who walked")
                + ", and not as states; header=false takes it for states.");
        Map<String, List<String>> walks = new LinkedHashMap<>();
        for (Table.Line line : lines) {
            String who = wide ? "line " + line.number() : distinct ? "" : Cells.key(line.cell(0));
            List<String> states = wide ? line.cells().subList(1, line.cells().size()) : List.of(line.cell(1));
            walks.computeIfAbsent(who, added -> new ArrayList<>()).addAll(states);
        }
        return List.copyOf(walks.values());
    }
}
