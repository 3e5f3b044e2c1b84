package renfort.engine.advice;

import java.util.List;
import renfort.api.setting.Table;
import renfort.api.table.Columns;

/**
 * What somebody saw, did and was paid.
 *
 * @param perceptions the names of the steps' numbers, and {@code actions} likewise
 * @param warnings what was left out of the file, or had to be assumed
 */
public record ExperienceLog(
        List<String> perceptions, List<String> actions, List<Step> steps, int episodes, List<String> warnings) {
    /** What follows a step that ends its episode. */
    public static final int END = -1;

    /** What a row of a log is, where its columns do not tell. */
    public enum RowKind {
        AUTO,
        EPISODES,
        STEPS
    }

    /** One step. What came next is a perception in which some step was taken, or {@link #END}. */
    public record Step(int perception, int action, double reward, int next) {}

    /** Reads one step a row, or one episode a row as repeated perception, action and reward. */
    public static ExperienceLog read(Table table, Columns given, RowKind kind) {
        return EpisodeRows.find(table, given, kind).orElseGet(() -> StepRows.read(table, given, kind));
    }
}
