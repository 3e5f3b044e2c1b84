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
import renfort.api.InputException;
import renfort.api.setting.Table;
import renfort.api.table.Cells;
import renfort.api.table.Column;
import renfort.api.table.Columns;
import renfort.api.table.Header;
import renfort.api.table.Rows;
import renfort.api.table.Warnings;
import renfort.engine.advice.ExperienceLog.RowKind;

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
    static Optional<ExperienceLog> find(Table table, Columns given, RowKind kind) {
        if (!given.headings().isEmpty()) {
            return Optional.empty();
        }
        for (int top = 0; top < Math.min(table.lines().size(), Header.DEEPEST); top++) {
            if (Table.isNumeric(table.lines().get(top).cell(2))) {
                continue;
            }
            Header written = Header.at(table, top);
            Header header = unnumbered(written);
            List<List<Integer>> columns = TRIPLE.stream()
                    .map(column -> places(header, column, written.headings()))
                    .toList();
            if (columns.stream().allMatch(places -> places.size() > 0)
                    && header.headings().stream().noneMatch(Table::isNumeric)) {
                boolean repeated = columns.stream().allMatch(places -> places.size() > 1);
                boolean numbered = header.size() == 3 && !header.headings().equals(written.headings());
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
        return header.with(headings);
    }

    /** In the order of the numbers that end their headings, if they have any. */
    private static List<Integer> places(Header header, Column column, List<String> written) {
        return header.places(column::matches)
                .boxed()
                .sorted(Comparator.comparing(place -> written.size() == header.size()
                        ? Cells.whole(written.get(place).replaceAll("\\D", "")).orElse(-1)
                        : 0))
                .toList();
    }

    private static ExperienceLog headed(Header header, int top, List<List<Integer>> columns) {
        Table table = header.table();
        int count = columns.get(0).size();
        if (columns.stream().anyMatch(places -> places.size() != count)) {
            throw header.error("each action needs a column for its perception and one for its reward");
        }
        int episode = header.find(List.of(EPISODE), Columns.NONE).getOrDefault(EPISODE, -1);
        List<Integer> used = new ArrayList<>(List.of(episode));
        columns.forEach(used::addAll);
        Rows rows = Rows.under(header, top, used);
        Map<String, List<Triple>> episodes = new LinkedHashMap<>();
        for (Table.Line line : rows.lines()) {
            List<Triple> steps = episodes.computeIfAbsent(
                    episode < 0 ? "line " + line.number() : Cells.key(table.text(line, episode)),
                    key -> new ArrayList<>());
            for (int i = 0; i < count; i++) {
                steps.add(new Triple(
                        line,
                        columns.get(0).get(i),
                        columns.get(1).get(i),
                        columns.get(2).get(i)));
            }
        }
        return log(table, List.copyOf(episodes.values()), rows.warnings());
    }

    /** Rows of one length could be steps as well, with other columns or without. */
    private static Optional<ExperienceLog> headless(Table table, RowKind kind) {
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
        if (kind == RowKind.STEPS && !single) {
            return Optional.empty();
        } else if (kind == RowKind.AUTO && even && !single && !plain) {
            throw table.error(
                    "it has no header. If each row is an episode of perception, action and reward, repeated, give"
                            + " rows=episodes; if it is a step, name its columns, as in columns=episode:1,state:2,action:3,reward:4");
        } else if (kind == RowKind.AUTO && single && Cells.variety(lines, 0) > 1) {
            throw ambiguity(table, lines.get(0));
        }
        var warnings = new Warnings();
        table.lines().subList(0, table.lines().size() - lines.size()).forEach(warnings::skipNote);
        List<List<Triple>> episodes = lines.stream()
                .map(line -> IntStream.range(0, line.cells().size() / 3)
                        .mapToObj(i -> new Triple(line, 3 * i, 3 * i + 1, 3 * i + 2))
                        .toList())
                .toList();
        if (kind == RowKind.STEPS) {
            episodes = List.of(episodes.stream().flatMap(List::stream).toList());
        }
        return Optional.of(log(table, episodes, warnings));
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
