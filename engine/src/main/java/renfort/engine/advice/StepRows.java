package renfort.engine.advice;

import static renfort.api.table.Column.ACTION;
import static renfort.api.table.Column.DONE;
import static renfort.api.table.Column.EPISODE;
import static renfort.api.table.Column.NEXT_STATE;
import static renfort.api.table.Column.REWARD;
import static renfort.api.table.Column.STATE;
import static renfort.api.table.Column.STEP;
import static renfort.api.table.Column.TERMINATED;
import static renfort.api.table.Column.TRUNCATED;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import renfort.api.setting.Table;
import renfort.api.table.Cells;
import renfort.api.table.Columns;
import renfort.api.table.Rows;
import renfort.engine.advice.ExperienceLog.RowKind;

/** A log that has one step a row. What followed a step is in its own row, or else in the next. */
final class StepRows {
    private final Rows rows;
    private final LogBuilder log;
    /** Whether the log says which steps came to an ending. If not, each episode's last step did. */
    private final boolean flagged;

    private final List<Table.Line> presumedEndings = new ArrayList<>();

    private boolean counted;

    private StepRows(Rows rows) {
        this.rows = rows;
        log = new LogBuilder(rows.header().table(), rows.warnings());
        flagged = rows.has(TERMINATED) || rows.has(DONE);
    }

    static ExperienceLog read(Table table, Columns given, RowKind kind) {
        Rows rows = Rows.require(
                table,
                given,
                List.of(STATE, ACTION, REWARD),
                List.of(EPISODE, STEP, NEXT_STATE, TERMINATED, DONE, TRUNCATED, EpisodeGrouping.RUN));
        return new StepRows(rows).read(EpisodeGrouping.of(rows, kind));
    }

    private ExperienceLog read(List<List<Table.Line>> episodes) {
        DoubleStream strides = episodes.stream()
                .flatMapToDouble(lines ->
                        IntStream.range(1, lines.size()).mapToDouble(t -> stride(lines.get(t - 1), lines.get(t))));
        counted = !rows.has(NEXT_STATE)
                && rows.has(STEP)
                && strides.limit(10_000)
                                .map(stride -> stride == 1 ? 1 : 0)
                                .average()
                                .orElse(0)
                        > 0.6;
        // Some logs put a reward beside the state that it came with: the first state has none, and the last no action.
        boolean onArrival = !rows.has(NEXT_STATE)
                && episodes.stream()
                        .allMatch(lines ->
                                rows.isGap(lines.get(0), REWARD) && rows.isGap(lines.get(lines.size() - 1), ACTION));
        if (onArrival) {
            rows.warnings()
                    .add("No episode's first row has a reward, so each reward goes to the action of the row before.");
        }
        episodes.forEach(lines -> addEpisode(lines, onArrival));
        List<String> doubtful = presumedEndings.stream()
                .filter(line -> log.isLeft(log.perception(line, rows.index(NEXT_STATE))))
                .map(line -> rows.cell(line, NEXT_STATE))
                .distinct()
                .toList();
        rows.warnings()
                .name(
                        "No column tells an ending from a time-out, so each episode's last step was taken for an ending,"
                                + " even where it led to a state that other steps leave",
                        doubtful);
        return log.build(episodes.size());
    }

    private void addEpisode(List<Table.Line> lines, boolean onArrival) {
        Table.Line last = lines.get(lines.size() - 1);
        // A last row without an action only shows where the episode stopped.
        boolean closed = lines.size() > 1 && rows.isGap(last, ACTION);
        int count = lines.size() - (closed ? 1 : 0);
        for (int t = 0; t < count; t++) {
            Table.Line after = t + 1 < lines.size() ? lines.get(t + 1) : null;
            add(lines.get(t), after, closed && t + 1 == count, onArrival && after != null ? after : lines.get(t));
        }
        if (closed && !onArrival && !rows.isGap(last, REWARD) && rows.number(last, REWARD) != 0) {
            throw rows.error(
                    last,
                    REWARD,
                    "this row has a reward but no action. Put each reward beside the action that earned it,"
                            + " or leave it empty in each episode's first row");
        }
    }

    /** @param closing whether the row after holds no step, but only the last state */
    private void add(Table.Line line, Table.@Nullable Line after, boolean closing, Table.Line paying) {
        if (rows.isGap(line, STATE) || rows.isGap(line, ACTION) || rows.isGap(paying, REWARD)) {
            rows.warnings().skip(line.number(), "a gap in the state, the action or the reward");
            return;
        } else if (Cells.isIllegal(rows.cell(paying, REWARD))) {
            rows.warnings().skip(line.number(), "-inf marks an illegal action");
            return;
        }
        Table.Line marked = closing && after != null && !EpisodeGrouping.isOver(rows, line) ? after : line;
        boolean cut = rows.isTrue(marked, TRUNCATED);
        boolean last = after == null || closing;
        boolean presumed = !flagged && last && !cut && (rows.has(EPISODE) || !rows.has(NEXT_STATE));
        boolean ended = presumed
                || rows.isTrue(marked, TERMINATED)
                || (rows.isTrue(marked, DONE) && !cut && !rows.has(TERMINATED))
                || (!flagged && !cut && last && rows.has(NEXT_STATE) && rows.isGap(line, NEXT_STATE));
        int next = ExperienceLog.END;
        if (ended) {
            if ((presumed || !rows.has(TERMINATED)) && !rows.isGap(line, NEXT_STATE) && !rows.has(TRUNCATED)) {
                presumedEndings.add(line);
            }
        } else if (!rows.isGap(line, NEXT_STATE)) {
            next = log.perception(line, rows.index(NEXT_STATE));
        } else if (after != null && !rows.isGap(after, STATE) && !isJump(line, after)) {
            next = log.perception(after, rows.index(STATE));
        } else {
            rows.warnings().skip(line.number(), "the episode had not ended, but the log does not say what came next");
            return;
        }
        log.add(
                log.perception(line, rows.index(STATE)),
                log.action(line, rows.index(ACTION)),
                rows.number(paying, REWARD),
                next);
    }

    /** Where steps count up by one, a jump stands for rows that are missing. */
    private boolean isJump(Table.Line line, Table.Line after) {
        return counted && stride(line, after) > 1;
    }

    private double stride(Table.Line line, Table.Line after) {
        boolean numbers = Table.isNumeric(rows.cell(line, STEP)) && Table.isNumeric(rows.cell(after, STEP));
        return numbers ? rows.number(after, STEP) - rows.number(line, STEP) : 0;
    }
}
