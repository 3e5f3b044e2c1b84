package renfort.engine.importing;

import static renfort.api.table.Column.STATE;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import renfort.api.setting.Table;
import renfort.api.table.Column;
import renfort.api.table.Columns;
import renfort.api.table.Header;
import renfort.api.table.Rows;

/** A Q table that has one state and one action a line, as {@code export} writes it. Without values it is a policy. */
record PairLines(TableReading reading) {
    // With the headings that pandas' melt and R's as.data.frame give.
    private static final Column ACTION = Column.named("action", "variable", "Var2");
    private static final Column VALUE = Column.named("value", "Freq");

    /** False, with nothing read, if no header above a line has a column of actions. */
    boolean readHeaded(int above) {
        Table table = reading.table();
        Columns given = reading.options().columns();
        if (given.heading(ACTION).isPresent()) {
            List<Column> optional = new ArrayList<>(List.of(STATE, VALUE));
            reading.states().columns().stream()
                    .filter(column -> !STATE.matches(column.name()))
                    .forEach(optional::add);
            Rows rows = Rows.require(table, given, List.of(ACTION), optional);
            return read(rows, rows.index(ACTION), rows.index(VALUE));
        }
        for (int top = 0; top < Math.min(table.lines().size() - 1, Header.DEEPEST); top++) {
            Header header = Header.at(table, top);
            int nextWidth = table.lines().get(top + 1).cells().size();
            if (header.line().number() < above
                    && header.headings().stream().anyMatch(ACTION::matches)
                    && header.headings().stream().noneMatch(Table::isNumeric)
                    && (header.isDelimited() || header.size() == nextWidth)) {
                Map<Column, Integer> found = header.find(List.of(ACTION, VALUE), given);
                int action = found.getOrDefault(ACTION, -1);
                int value = found.getOrDefault(VALUE, -1);
                List<Integer> taken = List.of(action, value);
                Rows rows = Rows.under(header, top, reading.key(header, taken).columnsAnd(taken));
                if (value < 0 && !rows.unused().isEmpty()) {
                    throw header.error("it has a column of actions, but none of values. Name it, as in columns=value:"
                            + rows.unused().get(rows.unused().size() - 1) + ", or give columns=action:"
                            + header.name(action) + " to read a policy");
                }
                return read(rows, action, value);
            }
        }
        return false;
    }

    private boolean read(Rows rows, int action, int value) {
        reading.warnings().addAll(rows.warnings());
        read(rows.lines(), reading.key(rows.header(), List.of(action, value)), action, value);
        return true;
    }

    /** @param value the column of values, or -1 */
    void read(List<Table.Line> lines, TableReading.Key key, int action, int value) {
        boolean unkeyed = key.by() == TableReading.Keyed.ORDER;
        if (unkeyed && reading.states().count() > 1) {
            throw reading.table().error("no column gives the state; name it, as in columns=state:HEADING");
        }
        int[] states = unkeyed ? new int[lines.size()] : reading.statesOf(lines, key);
        int[] actions = reading.actions()
                .find(
                        TableReading.mentions(lines, action),
                        reading.states().countedFrom(),
                        row -> reading.entries().hasChoice(states[row]));
        for (int i = 0; i < states.length; i++) {
            if (actions[i] < 0) {
                reading.warnings().skip(lines.get(i).number(), "the world has no such action");

            } else {
                reading.entries().put(states[i], actions[i], lines.get(i), value);
            }
        }
    }
}
