package renfort.engine.advice;

import static renfort.api.table.Column.ACTION;
import static renfort.api.table.Column.EPISODE;
import static renfort.api.table.Column.REWARD;
import static renfort.api.table.Column.STATE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.api.setting.Table;
import renfort.api.table.Cells;
import renfort.api.table.Column;
import renfort.api.table.Columns;
import renfort.api.table.Header;
import renfort.api.table.Rows;
import renfort.api.table.Warnings;

/** A log that has one episode a row, as repeated columns of a perception, an action and a reward. */
final class EpisodeRows {
    private static final List<Column> TRIPLE = List.of(STATE, ACTION, REWARD);

    /** Where one step's perception, action and reward stand. */
    private record Triple(Table.Line line, int perception, int action, int reward) {
        List<String> cells() {
            return List.of(line.cell(perception), line.cell(action), line.cell(reward));
        }

        boolean hasOnlyPerception() {
            return Cells.isGap(line.cell(action)) && Cells.isGap(line.cell(reward));
        }
    }

    private EpisodeRows() {}

    /** Empty if the table has a header with one column of actions, or if the user named its columns. */
    static Optional<ExperienceLog> find(Table table, Columns given, ExperienceLog.RowKind kind) {
        if (!given.headings().isEmpty()) {
            return Optional.empty();
        }
        for (int top = 0; top < Math.min(table.lines().size(), Header.DEEPEST); top++) {
            if (Table.isNumeric(table.lines().get(top).cell(2))) {
                continue;
            }
            Header written = Header.at(table, top);
            Header header = unnumbered(written);
            List<int[]> columns = TRIPLE.stream()
                    .map(column -> places(header, column, written.headings()))
                    .toList();
            if (columns.stream().allMatch(places -> places.length > 0)
                    && header.headings().stream().noneMatch(Table::isNumeric)) {
                boolean repeated = columns.stream().allMatch(places -> places.length > 1);
                boolean numbered =
                        header.headings().size() == 3 && !header.headings().equals(written.headings());
                return repeated || numbered ? Optional.of(headed(header, top, columns)) : Optional.empty();
            }
        }
        return headless(table, kind);
    }

    /** Headings may be numbered, as "action 1" is. Between spaces, that number is a cell of its own. */
    private static Header unnumbered(Header header) {
        boolean spaced = 2 * header.headings().stream().filter(Table::isNumeric).count() == header.size();
        List<String> headings = header.headings().stream()
                .filter(heading -> !(spaced && Table.isNumeric(heading)))
                .map(heading -> heading.replaceFirst("(?<=\\p{L})[ _.]?\\d++$", ""))
                .toList();
        return new Header(header.table(), header.line(), headings);
    }

    /** In the order of the numbers that end their headings, if they have any. */
    private static int[] places(Header header, Column column, List<String> written) {
        return IntStream.range(0, header.size())
                .filter(place -> column.matches(header.headings().get(place)))
                .boxed()
                .sorted(Comparator.comparing(place -> written.size() == header.size()
                        ? Cells.whole(written.get(place).replaceAll("\\D", "")).orElse(-1)
                        : 0))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    private static ExperienceLog headed(Header header, int top, List<int[]> columns) {
        Table table = header.table();
        int[] actions = columns.get(1);
        if (columns.stream().anyMatch(places -> places.length != actions.length)) {
            throw header.error("each action needs a column for its perception and one for its reward");
        }
        int episode = header.find(List.of(EPISODE), Columns.NONE).getOrDefault(EPISODE, -1);
        Rows rows = Rows.under(
                header,
                top,
                Stream.concat(columns.stream().flatMapToInt(IntStream::of).boxed(), Stream.of(episode))
                        .toList());
        Map<String, List<Triple>> episodes = new LinkedHashMap<>();
        for (Table.Line line : rows.lines()) {
            List<Triple> steps = episodes.computeIfAbsent(
                    episode < 0 ? "line " + line.number() : Cells.key(table.text(line, episode)),
                    key -> new ArrayList<>());
            IntStream.range(0, actions.length)
                    .forEach(i -> steps.add(new Triple(line, columns.get(0)[i], actions[i], columns.get(2)[i])));
        }
        return log(table, List.copyOf(episodes.values()), rows.warnings());
    }

    /** Rows of one length could be steps as well, with other columns or without. */
    private static Optional<ExperienceLog> headless(Table table, ExperienceLog.RowKind kind) {
        List<Table.Line> lines = table.lines().stream()
                .dropWhile(line -> line.cells().size() % 3 != 0 && !Table.isNumeric(line.cell(2)))
                .toList();
        if (lines.isEmpty()
                || !lines.stream().allMatch(line -> line.cells().size() % 3 == 0)
                || !Cells.isValue(lines.get(0).cell(2))) {
            return Optional.empty();
        }
        boolean even =
                lines.stream().map(line -> line.cells().size()).distinct().count() == 1;
        boolean single = Header.width(lines) == 3;
        boolean plain = lines.stream()
                .allMatch(line -> IntStream.range(0, line.cells().size())
                        .allMatch(i -> i % 3 == 2
                                ? Cells.isValue(line.cell(i))
                                : i % 3 == 1 || single || !Table.isNumeric(line.cell(i))));
        if (kind == ExperienceLog.RowKind.STEPS && !single) {
            return Optional.empty();
        } else if (kind == ExperienceLog.RowKind.AUTO && even && !single && !plain) {
            throw table.error(
                    "it has no header. If each row is an episode of perception, action and reward, repeated, give"
                            + " rows=episodes; if it is a step, name its columns, as in columns=episode:1,state:2,action:3,reward:4");
        } else if (kind == ExperienceLog.RowKind.AUTO
                && single
                && lines.stream().map(line -> line.cell(0)).distinct().count() > 1) {
            throw ambiguity(table, lines.get(0));
        }
        var warnings = new Warnings();
        table.lines()
                .subList(0, table.lines().size() - lines.size())
                .forEach(line -> warnings.skip(line.number(), Warnings.NOTE));
        List<List<Triple>> episodes = lines.stream()
                .map(line -> IntStream.range(0, line.cells().size() / 3)
                        .mapToObj(i -> new Triple(line, 3 * i, 3 * i + 1, 3 * i + 2))
                        .toList())
                .toList();
        return Optional.of(log(
                table,
                kind == ExperienceLog.RowKind.STEPS
                        ? List.of(episodes.stream().flatMap(List::stream).toList())
                        : episodes,
                warnings));
    }

    static InputException ambiguity(Table table, Table.Line line) {
        return table.error(
                line.number(),
                "nothing tells the episodes apart. Name the column that groups the rows with columns=episode:HEADING;"
                        + " or give rows=steps if they are all one episode, or rows=episodes if each is one of its own");
    }

    private static ExperienceLog log(Table table, List<List<Triple>> episodes, Warnings warnings) {
        var log = new LogBuilder(table, warnings);
        for (List<Triple> episode : episodes) {
            List<Triple> steps = episode.stream()
                    .filter(step -> !step.cells().stream().allMatch(Cells::isGap))
                    .toList();
            // A last perception alone only shows where the episode stopped.
            boolean closed = steps.size() > 1 && steps.get(steps.size() - 1).hasOnlyPerception();
            int count = steps.size() - (closed ? 1 : 0);
            for (int t = 0; t < count; t++) {
                Triple step = steps.get(t);
                Triple next = t + 1 < count ? steps.get(t + 1) : null;
                if (step.cells().stream().anyMatch(Cells::isGap)
                        || (next != null && Cells.isGap(next.line.cell(next.perception)))) {
                    warnings.skip(step.line.number(), "only the steps that have a gap");
                } else {
                    log.add(
                            log.perception(step.line, step.perception),
                            log.action(step.line, step.action),
                            table.number(step.line, step.reward),
                            next == null ? ExperienceLog.END : log.perception(next.line, next.perception));
                }
            }
        }
        return log.build(episodes.size());
    }
}
