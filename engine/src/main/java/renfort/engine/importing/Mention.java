package renfort.engine.importing;

import renfort.api.InputException;
import renfort.api.setting.Table;

/** Text that should name a state, a coordinate or an action, and where it stands. */
record Mention(String text, int line, int column) {
    static Mention at(Table.Line line, int column) {
        return new Mention(line.cell(column), line.number(), column);
    }

    Mention with(String part) {
        return new Mention(part, line, column);
    }

    InputException error(Table table, String cause) {
        return table.error(line, column + 1, cause);
    }
}
