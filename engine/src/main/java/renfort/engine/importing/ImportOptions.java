package renfort.engine.importing;

import java.util.List;
import renfort.api.InputException;
import renfort.api.table.Columns;

/**
 * What a user said of a Q table.
 *
 * @param actions the actions in the order of the file's columns or numbers; empty for the world's own
 * @param factors the factors in the order of its coordinates, or of its loops from the outermost; empty likewise
 */
public record ImportOptions(List<String> actions, List<String> factors, Columns columns, Numbering states) {
    public static final ImportOptions NONE = new ImportOptions(List.of(), List.of(), Columns.NONE, Numbering.AUTO);

    /** What the numbers that stand for states are. */
    public enum Numbering {
        AUTO,
        NAMES,
        FROM_0,
        FROM_1
    }

    /** The index of each name given; with none given, the world's own order. */
    static int[] permutation(String option, List<String> given, List<String> own) {
        List<String> names = given.isEmpty() ? own : given;
        if (names.size() != own.size() || !names.containsAll(own)) {
            throw new InputException(
                    option + ": give each of these once, in the file's order: " + String.join(",", own));
        }
        return names.stream().mapToInt(own::indexOf).toArray();
    }
}
