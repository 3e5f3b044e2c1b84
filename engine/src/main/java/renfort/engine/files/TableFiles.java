package renfort.engine.files;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import renfort.api.setting.Input;
import renfort.api.setting.Table;
import renfort.api.table.Cells;
import renfort.api.table.PrintedArray;

/** The one place where a user's table becomes lines of cells, whether it was saved with separators or printed. */
public final class TableFiles {
    /** No run keeps a copy of these files, so they may be larger than a setting's. */
    private static final int MOST_MEGABYTES = 256;

    private static final Pattern DECIMAL =
            Pattern.compile("[+\\-−]?(?![1-9]\\d{0,2}[.,]\\d{3}$)\\d*+([.,])\\d++.{0,6}");

    private TableFiles() {}

    public static Table read(Path file) {
        return of(TextFiles.read(file, file.toString(), MOST_MEGABYTES));
    }

    public static Table of(Input.Text text) {
        Optional<List<Table.Line>> printed = PrintedArray.read(text).or(() -> JsonTable.read(text));
        char separator = printed.isPresent() ? ' ' : CellSplitter.separator(text);
        List<Table.Line> lines = withoutMargin(printed.orElseGet(() -> CellSplitter.read(text, separator)));
        if (lines.isEmpty()) {
            throw text.error("the table is empty");
        }
        lines.stream().filter(TableFiles::isElided).findFirst().ifPresent(line -> {
            throw text.error(
                    line.number(),
                    "'...' stands for values that were left out in printing; save the whole table, with numpy's"
                            + " savetxt or pandas' to_csv");
        });
        Table.Marks marks = lines.stream()
                .flatMap(line -> line.cells().stream())
                .filter(cell -> cell.indexOf('.') >= 0 || cell.indexOf(',') >= 0)
                .map(DECIMAL::matcher)
                .filter(Matcher::matches)
                .map(found -> found.group(1).equals(",") ? Table.Marks.COMMA : Table.Marks.POINT)
                .findFirst()
                .orElse(separator == ';' && text.content().contains(",") ? Table.Marks.COMMA : Table.Marks.UNKNOWN);
        return new Table(text.name(), text.content(), lines, marks);
    }

    private static List<Table.Line> withoutMargin(List<Table.Line> lines) {
        if (lines.stream().anyMatch(line -> !line.cell(0).isEmpty())) {
            return lines;
        }
        long margin = lines.stream()
                .mapToLong(
                        line -> line.cells().stream().takeWhile(String::isEmpty).count())
                .min()
                .orElse(0);
        return lines.stream()
                .map(line -> new Table.Line(
                        line.number(),
                        line.cells().subList((int) margin, line.cells().size())))
                .toList();
    }

    private static boolean isElided(Table.Line line) {
        return line.cells().contains("...")
                && line.cells().stream().allMatch(cell -> cell.startsWith("..") || Cells.isValue(cell));
    }
}
