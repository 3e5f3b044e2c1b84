package renfort.shell.printing;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import renfort.api.scene.Board;
import renfort.engine.experiment.Draft;
import renfort.engine.files.Json;
import renfort.engine.results.ValueTable;
import renfort.engine.views.TableMaps;
import renfort.shell.console.NumberText;
import renfort.shell.session.Invocation;

/** Prints a table's policy or values: on its maps if it has any, else as a list. */
public record TableView(Invocation call, ValueTable table, Draft display) {
    private static final int MOST_LISTED = 60;

    public void policy(String title) {
        print(TableMaps.policy(table, title), title);
    }

    public void values(String title) {
        print(TableMaps.values(table, title), title);
    }

    /** The maps, with the values or the policy on them. */
    public List<Board> boards(boolean values) {
        return values ? TableMaps.values(table, "Values") : TableMaps.policy(table, "Policy");
    }

    public boolean hasMaps() {
        return !table.layout().maps().isEmpty();
    }

    public Json.Streamed policyJson() {
        return byState(table::bestActions);
    }

    public Json.Streamed valuesJson() {
        return byState(table::value);
    }

    private Json.Streamed byState(IntFunction<Object> ofRow) {
        return () ->
                IntStream.range(0, table.size()).mapToObj(row -> Map.entry(table.stateName(row), ofRow.apply(row)));
    }

    private void print(List<Board> boards, String title) {
        if (hasMaps()) {
            call.show(display, boards);
            return;
        }
        List<List<String>> rows = new ArrayList<>(List.of(List.of("state", "value", "best actions")));
        for (int row = 0; row < Math.min(table.size(), MOST_LISTED); row++) {
            rows.add(List.of(
                    table.stateName(row),
                    NumberText.value(table.value(row)),
                    String.join(", ", table.bestActions(row))));
        }
        call.line("");
        call.heading(title);
        call.console().table(rows);
        if (table.size() > MOST_LISTED) {
            call.line("  (the first " + MOST_LISTED + " of " + NumberText.count(table.size(), "state")
                    + "; --json has them all)");
        }
    }
}
