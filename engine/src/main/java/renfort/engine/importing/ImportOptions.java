package renfort.engine.importing;

import java.util.List;
import java.util.Map;
import renfort.api.Factor;
import renfort.api.InputException;
import renfort.api.table.Columns;

/**
 * What a user said of a Q table.
 *
 * @param actions the actions in the order of the file's columns or numbers; empty for the world's own. It may
 *     instead be the one word for a {@link Numbering}
 * @param factors the factors in the order of its coordinates, or of its loops from the outermost; empty likewise
 */
public record ImportOptions(List<String> actions, List<String> factors, Columns columns, Numbering states) {
    private static final Map<String, Numbering> NUMBERINGS =
            Map.of("names", Numbering.NAMES, "from-0", Numbering.FROM_0, "from-1", Numbering.FROM_1);
    public static final ImportOptions NONE = new ImportOptions(List.of(), List.of(), Columns.NONE, Numbering.AUTO);

    /** What the numbers that stand for states or actions are. */
    public enum Numbering {
        AUTO,
        NAMES,
        FROM_0,
        FROM_1;

        boolean givesPositions() {
            return this == FROM_0 || this == FROM_1;
        }
    }

    Numbering actionNumbering() {
        return actions.size() == 1 ? NUMBERINGS.getOrDefault(actions.get(0), Numbering.AUTO) : Numbering.AUTO;
    }

    List<String> actionOrder() {
        return actionNumbering() == Numbering.AUTO ? actions : List.of();
    }

    /** The index of each name given; with none given, the world's own order. */
    static int[] permutation(String option, List<String> given, List<String> own) {
        var finder = new FactorFinder(new Factor(option, own.size(), own));
        int[] order =
                (given.isEmpty() ? own : given).stream().mapToInt(finder::named).toArray();
        if (order.length != own.size() || FactorFinder.different(order) < own.size()) {
            throw new InputException(
                    option + ": give each of these once, in the file's order: " + String.join(",", own));
        }
        return order;
    }
}
