package renfort.api.table;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import renfort.api.InputException;
import renfort.api.setting.Parameter;
import renfort.api.setting.Spelling;
import renfort.api.setting.Type;

/**
 * The columns that a user named, as in {@code columns=state:etat,reward:gain}.
 *
 * @param option how the user types this, for messages; empty where there is no such option
 * @param headings for a column's name, its heading in the file, its place counted from 1, or {@code none}
 */
public record Columns(String option, Map<String, String> headings) {
    /** For a reader that offers no such option. */
    public static final Columns NONE = new Columns("", Map.of());
    /** The {@code columns} parameter, for a command to declare. */
    public static final Parameter<Columns> OPTION = parameter("columns");
    /** The {@code columns} parameter, for an environment to declare. */
    public static final Parameter<Columns> SETTING = parameter("env.columns");

    /** What the user gave for a column. */
    public Optional<String> heading(Column column) {
        return headings.entrySet().stream()
                .filter(entry -> column.matches(entry.getKey()))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** Refuses a name that is none of these columns'. */
    public void checkAmong(List<Column> columns) {
        List<String> known = columns.stream().map(Column::name).toList();
        for (String name : headings.keySet()) {
            if (columns.stream().noneMatch(column -> column.matches(name))) {
                throw Spelling.unknown("column", name, known).at(option);
            }
        }
    }

    private static Parameter<Columns> parameter(String option) {
        return new Parameter<>("columns", new ColumnsType(option), "auto", "which of the table's columns is which");
    }

    private record ColumnsType(String option) implements Type<Columns> {
        @Override
        public Columns parse(String text) {
            Map<String, String> headings = new LinkedHashMap<>();
            if (!text.isBlank() && !text.strip().equalsIgnoreCase("auto")) {
                // A comma between brackets is part of a heading.
                for (String item : text.split(",(?![^()]*+\\))", -1)) {
                    String[] parts = item.split(":", 2);
                    if (parts.length < 2 || parts[0].isBlank() || parts[1].isBlank()) {
                        throw new InputException("'" + item + "' is not NAME:HEADING, as in state:etat,reward:gain");
                    } else if (headings.put(parts[0].strip(), parts[1].strip()) != null) {
                        throw new InputException("'" + parts[0].strip() + "' is named twice");
                    }
                }
            }
            return new Columns(option, headings);
        }

        @Override
        public String format(Columns columns) {
            return columns.headings.isEmpty()
                    ? "auto"
                    : columns.headings.entrySet().stream()
                            .map(entry -> entry.getKey() + ":" + entry.getValue())
                            .collect(Collectors.joining(","));
        }

        @Override
        public String description() {
            return "NAME:HEADING or NAME:NUMBER, between commas; or auto";
        }
    }
}
