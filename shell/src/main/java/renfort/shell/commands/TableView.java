package renfort.shell.commands;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import renfort.api.scene.Board;
import renfort.engine.experiment.Draft;
import renfort.engine.files.Json;
import renfort.engine.results.ValueTable;
import renfort.engine.views.TableBoards;
import renfort.shell.console.Figures;

/** Prints a table's policy or values: on its maps if it has any, else as a list. */
record TableView(Invocation call, ValueTable table, Draft display) {
    private static final int MOST_LISTED = 60;

    void policy(String title) {
        print(TableBoards.policy(table, title), title);
    }

    void values(String title) {
        print(TableBoards.values(table, title), title);
    }

    /** The maps, with the values or the policy on them. */
    List<Board> boards(boolean values) {
        return values ? TableBoards.values(table, "Values") : TableBoards.policy(table, "Policy");
    }

    boolean hasMaps() {
        return !table.layout().maps().isEmpty();
    }

    Json.Members policyJson() {
        return byState(table::bestActions);
    }

    Json.Members valuesJson() {
        return byState(table::value);
    }

    private Json.Members byState(IntFunction<Object> ofRow) {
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
                    table.stateName(row), Figures.value(table.value(row)), String.join(", ", table.bestActions(row))));
        }
        call.console().line("");
        call.console().heading(title);
        call.console().table(rows);
        if (table.size() > MOST_LISTED) {
            call.console()
                    .line("  (the first " + MOST_LISTED + " of " + Figures.count(table.size(), "state")
                            + "; --json has them all)");
        }
    }
}
