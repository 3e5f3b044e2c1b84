package renfort.engine.files;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import renfort.api.setting.Document;
import renfort.api.setting.Input;
import renfort.api.setting.Table;

/** Reads the table that {@code export --json} prints: its {@code columns}, and its {@code rows}. */
final class JsonTable {
    private static final Pattern EXPORT = Pattern.compile("\\s*+\\{\\s*+\"columns\"\\s*+:[^{}]*?]\\s*+,\\s*+\"rows\"");
    private static final Pattern OBJECT =
            Pattern.compile("\\s*+(\\[\\s*+|defaultdict\\([^{]*+)?\\{[^\\n}]*?\\s*+[^\\n}]*?:");
    private static final int SAMPLED = 2000;

    private JsonTable() {}

    /** Empty if the text is no JSON object. One of another shape is refused. */
    static Optional<List<Table.Line>> read(Input.Text text) {
        String start = text.content().substring(0, Math.min(text.content().length(), SAMPLED));
        if (EXPORT.matcher(start).lookingAt()) {
            Map<String, Document.Node> members = JsonDocuments.of(text).root().members("the table");
            List<Table.Line> lines = new ArrayList<>();
            Optional.ofNullable(members.get("columns")).ifPresent(columns -> lines.add(line(columns)));
            Optional.ofNullable(members.get("rows"))
                    .ifPresent(rows -> rows.items("rows").forEach(row -> lines.add(line(row))));
            return Optional.of(lines);
        } else if (OBJECT.matcher(start).lookingAt()) {
            throw text.error("this is JSON or a dictionary, and not a table; save it as CSV, as pandas' to_csv does");
        }
        return Optional.empty();
    }

    private static Table.Line line(Document.Node row) {
        List<String> cells = row.items("a row").stream()
                .map(cell -> cell.value() == null ? "" : cell.text("a cell"))
                .toList();
        if (cells.isEmpty()) {
            throw row.error("this row is empty");
        }
        return new Table.Line(row.line(), cells);
    }
}
