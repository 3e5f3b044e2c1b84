package renfort.engine.results;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import renfort.api.Environment;
import renfort.api.Mapped;
import renfort.api.Problem;
import renfort.api.Space;
import renfort.api.scene.Arrow;
import renfort.api.scene.Board;

/**
 * All it takes to show a table without the plugins that made it.
 *
 * @param maps the still scene; empty if the environment has none, or if it is too large to show
 * @param arrows by action name, for the actions that point somewhere
 * @param places for each row of the table, if there are maps
 */
public record TableLayout(
        Space space, List<String> actions, List<Board> maps, Map<String, Arrow> arrows, List<Mapped.Place> places) {
    /** A larger world is listed instead of drawn. */
    public static final int MOST_STATES = 50_000;

    public TableLayout {
        for (Mapped.Place place : places) {
            Board map = maps.get(place.map());
            Objects.checkIndex(place.row(), map.rows());
            Objects.checkIndex(place.column(), map.columns());
        }
    }

    public static TableLayout unmapped(Problem problem) {
        return new TableLayout(problem.space(), problem.actions(), List.of(), Map.of(), List.of());
    }

    public static TableLayout of(Environment environment, Problem problem, int[] states) {
        Mapped mapped = environment.ability(Mapped.class).orElse(null);
        if (mapped == null || problem.space().size() > MOST_STATES) {
            return unmapped(problem);
        }
        Map<String, Arrow> arrows = new LinkedHashMap<>();
        for (int action = 0; action < problem.actionCount(); action++) {
            String name = problem.actions().get(action);
            mapped.arrow(action).ifPresent(arrow -> arrows.put(name, arrow));
        }
        List<Mapped.Place> places =
                Arrays.stream(states).mapToObj(mapped::place).toList();
        return new TableLayout(problem.space(), problem.actions(), mapped.maps(), arrows, places);
    }
}
