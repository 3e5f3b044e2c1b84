package renfort.shell.printing;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;
import renfort.api.scene.Board;
import renfort.api.setting.Parameter;
import renfort.engine.experiment.Draft;
import renfort.engine.files.Json;
import renfort.engine.results.StateFilter;
import renfort.engine.results.ValueTable;
import renfort.engine.views.TableMaps;
import renfort.shell.console.NumberText;
import renfort.shell.session.Invocation;

/** Prints a table's policy or values: on its maps if it has any, else as a list. Its command has {@link #WHERE} and {@link #LIMIT}. */
public final class TableView {
    public static final Parameter<String> WHERE =
            Parameter.text("where", "", "list only the states that have these values, as in speed:2,lane:left");
    public static final Parameter<Integer> LIMIT = Parameter.integer(
            "limit", 60, 1, Integer.MAX_VALUE, "the most states in a list, which then has the most visited");

    private final Invocation call;
    private final ValueTable table;
    private final Draft display;
    // By row; empty if they were not counted.
    private final long[] visits;

    public TableView(Invocation call, ValueTable table, Draft display) {
        this(call, table, new long[0], display);
    }

    public TableView(Invocation call, ValueTable table, long[] visits, Draft display) {
        this.call = call;
        this.table = table;
        this.visits = visits.length == table.size() ? visits : new long[0];
        this.display = display;
    }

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

    /** Null if they were not counted. */
    public Json.@Nullable Streamed visitsJson() {
        return visits.length == 0 ? null : byState(row -> visits[row]);
    }

    private Json.Streamed byState(IntFunction<Object> ofRow) {
        int[] rows = rows();
        return () -> IntStream.of(rows).mapToObj(row -> Map.entry(table.stateName(row), ofRow.apply(row)));
    }

    private int[] rows() {
        try {
            IntPredicate wanted =
                    StateFilter.parse(call.get(WHERE), table.layout().space());
            return IntStream.range(0, table.size())
                    .filter(row -> wanted.test(table.state(row)))
                    .toArray();
        } catch (InputException e) {
            throw e.at(WHERE.name());
        }
    }

    private void print(List<Board> boards, String title) {
        if (hasMaps()
                && call.get(WHERE).isEmpty()
                && !call.arguments().options().containsKey(LIMIT.name())) {
            call.show(display, boards);
            return;
        }
        int[] rows = rows();
        int limit = call.get(LIMIT);
        boolean byVisits = rows.length > limit && visits.length > 0;
        List<Integer> listed = IntStream.of(rows)
                .boxed()
                .sorted(Comparator.comparingLong(row -> byVisits ? -visits[row] : 0))
                .limit(limit)
                .toList();
        call.line("");
        call.heading(title);
        call.console()
                .table(
                        cells("state", "visits", "value", "best actions"),
                        listed,
                        row -> cells(
                                table.stateName(row),
                                visits.length == 0 ? "" : String.format(Locale.ROOT, "%,d", visits[row]),
                                NumberText.value(table.value(row)),
                                String.join(", ", table.bestActions(row))));
        if (rows.length > limit) {
            call.line("  (the " + (byVisits ? limit + " most visited" : "first " + limit) + " of "
                    + NumberText.count(rows.length, "state")
                    + "; where=FACTOR:VALUE narrows them, and limit=N or --json gives more)");
        } else if (rows.length == 0) {
            call.line("  (no such state was met)");
        }
    }

    private List<String> cells(String state, String count, String value, String best) {
        return visits.length == 0 ? List.of(state, value, best) : List.of(state, count, value, best);
    }
}
