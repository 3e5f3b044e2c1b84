package renfort.markov;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import renfort.api.setting.Table;
import renfort.api.table.Header;

/** Undoes what splitting at spaces makes of a walk as people type it. */
final class WalkText {
    private static final Pattern ARROW = Pattern.compile("-{1,2}>|=>|[>→]");
    private static final Pattern TIGHT_ARROW = Pattern.compile("->|→");

    private WalkText() {}

    static Table tidied(Table table) {
        List<Table.Line> lines =
                table.lines().stream().map(WalkText::withoutArrows).toList();
        if (isColumnOfPhrases(table, lines)) {
            lines = lines.stream()
                    .map(line -> new Table.Line(line.number(), List.of(String.join(" ", line.cells()))))
                    .toList();
        }
        return new Table(table.name(), table.content(), lines, table.marks());
    }

    /** As in "sun -> rain". A dash is one only between words, since + and - may be states. */
    private static Table.Line withoutArrows(Table.Line line) {
        List<String> cells = line.cells();
        if (cells.size() == 1 && TIGHT_ARROW.matcher(cells.get(0)).results().count() > 1) {
            return new Table.Line(line.number(), List.of(TIGHT_ARROW.split(cells.get(0), -1)));
        }
        boolean arrowed = cells.size() > 2
                && cells.size() % 2 == 1
                && (ARROW.matcher(cells.get(1)).matches() || cells.get(1).equals("-"))
                && IntStream.range(0, cells.size())
                        .allMatch(i -> i % 2 == 1
                                ? cells.get(i).equals(cells.get(1))
                                : cells.get(i).chars().anyMatch(Character::isLetterOrDigit));
        if (!arrowed) {
            return line;
        }
        IntStream places = IntStream.iterate(0, i -> i < cells.size(), i -> i + 2);
        return new Table.Line(line.number(), places.mapToObj(cells::get).toList());
    }

    /** As "light rain" among lines of "sun": the words of the longer lines never stand alone. */
    private static boolean isColumnOfPhrases(Table table, List<Table.Line> lines) {
        Set<String> alone = lines.stream()
                .skip(1)
                .filter(line -> line.cells().size() == 1)
                .map(line -> line.cell(0))
                .collect(Collectors.toSet());
        List<Table.Line> longer = lines.stream()
                .skip(1)
                .limit(Math.max(0, lines.size() - 2))
                .filter(line -> line.cells().size() > 1)
                .toList();
        return !alone.isEmpty()
                && !longer.isEmpty()
                && Header.width(longer) <= 5
                && !Header.isDelimited(table, longer.get(0))
                && longer.stream().noneMatch(line -> Table.isNumeric(line.cell(0)))
                && longer.stream().flatMap(line -> line.cells().stream()).noneMatch(alone::contains);
    }
}
