package renfort.engine.importing;

import renfort.api.InputException;
import renfort.api.setting.Table;
import renfort.api.table.Cells;

/** Text that should name a state, a coordinate or an action, and where it stands. */
record Mention(String text, int line, int column) {
    static Mention at(Table.Line line, int column) {
        return new Mention(line.cell(column), line.number(), column);
    }

    /** Its number, or -1 if that is not whole. */
    int whole() {
        return Cells.whole(text).orElse(-1);
    }

    boolean isWhole() {
        return Cells.isWhole(text);
    }

    Mention with(String part) {
        return new Mention(part, line, column);
    }

    InputException error(Table table, String cause) {
        return table.error(line, column + 1, cause);
    }
}
