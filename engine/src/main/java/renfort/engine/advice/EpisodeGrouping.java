package renfort.engine.advice;

import static renfort.api.table.Column.DONE;
import static renfort.api.table.Column.EPISODE;
import static renfort.api.table.Column.NEXT_STATE;
import static renfort.api.table.Column.STATE;
import static renfort.api.table.Column.STEP;
import static renfort.api.table.Column.TERMINATED;
import static renfort.api.table.Column.TRUNCATED;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import renfort.api.setting.Table;
import renfort.api.table.Cells;
import renfort.api.table.Column;
import renfort.api.table.Names;
import renfort.api.table.Rows;
import renfort.engine.advice.ExperienceLog.RowKind;

/** Groups the rows of a log into episodes, each in its order. */
final class EpisodeGrouping {
    /** Several runs in one log each count their episodes afresh. */
    static final Column RUN = Column.named("run", "seed", "graine", "worker", "env id");

    private final Rows rows;
    private final boolean timed;

    private EpisodeGrouping(Rows rows) {
        this.rows = rows;
        timed = rows.has(STEP)
                && rows.lines().stream().limit(100).anyMatch(line -> Table.isNumeric(rows.cell(line, STEP)));
        if (rows.has(STEP) && !timed) {
            rows.warnings().unused(List.of(rows.heading(STEP)));
        }
    }

    static List<List<Table.Line>> of(Rows rows, RowKind kind) {
        var episodes = new EpisodeGrouping(rows);
        if (rows.has(EPISODE)) {
            return episodes.cutWhereOver(episodes.numbered());
        } else if (kind == RowKind.EPISODES) {
            return episodes.oneEach();
        }
        List<List<Table.Line>> found = episodes.cutWhereOver(episodes.unnumbered());
        boolean told = Stream.of(NEXT_STATE, TERMINATED, DONE, TRUNCATED).anyMatch(rows::has)
                || (episodes.timed && found.size() > 1);
        if (told || kind == RowKind.STEPS) {
            return found;
        }
        // The manual's header for one episode a row, or a bandit, in which the readings agree on what to do.
        boolean perceptions = Table.plain(rows.heading(STATE)).equals("perception");
        boolean bandit = Cells.variety(rows.lines(), rows.index(STATE)) == 1;
        if (!episodes.timed && rows.unused().isEmpty() && (perceptions || bandit)) {
            return episodes.oneEach();
        }
        throw EpisodeRows.ambiguity(rows.header().table(), rows.header().line());
    }

    static boolean isOver(Rows rows, Table.Line line) {
        return rows.isTrue(line, TERMINATED) || rows.isTrue(line, DONE) || rows.isTrue(line, TRUNCATED);
    }

    private List<List<Table.Line>> oneEach() {
        return rows.lines().stream().map(List::of).toList();
    }

    /** Episodes may be interleaved, or shuffled if their steps are numbered. Pasted files start their numbers again. */
    private List<List<Table.Line>> numbered() {
        List<List<Table.Line>> episodes = new ArrayList<>();
        Map<Long, List<Table.Line>> open = new HashMap<>();
        Set<String> resumed = new LinkedHashSet<>();
        var names = new Names();
        long previous = -1;
        String name = "";
        for (Table.Line line : rows.lines()) {
            // A spreadsheet names an episode on its first row alone.
            name = rows.cell(line, EPISODE).isEmpty() && !name.isEmpty() ? name : rows.name(line, EPISODE);
            long key = (long) names.add(name) << 32 | names.add(rows.cell(line, RUN));
            List<Table.Line> episode = open.get(key);
            if (episode != null && startsAgain(line, episode, key != previous)) {
                if (rows.isUnderRepeat(line)) {
                    open.clear();
                }
                episode = null;
            } else if (episode != null && key != previous && !timed && !rows.has(RUN)) {
                resumed.add(name);
            }
            if (key != previous && key >> 32 == previous >> 32) {
                rows.warnings()
                        .add("Rows of one episode were kept apart by '" + rows.heading(RUN)
                                + "'; columns=run:none joins them.");
            }
            if (episode == null) {
                episode = new ArrayList<>();
                episodes.add(episode);
                open.put(key, episode);
            }
            episode.add(line);
            previous = key;
        }
        if (!rows.has(NEXT_STATE)) {
            rows.warnings().name("These episodes come back after others, and were read as going on", resumed);
        }
        if (timed) {
            episodes.forEach(this::sort);
        }
        return episodes;
    }

    private boolean startsAgain(Table.Line line, List<Table.Line> episode, boolean afterAnother) {
        if (timed) {
            boolean sameStep = step(line) == step(episode.get(0));
            return sameStep && (rows.isUnderRepeat(line) || afterAnother);
        }
        return rows.isUnderRepeat(line)
                ? afterAnother || episode.get(0).equals(rows.lines().get(0))
                : afterAnother && isOver(rows, episode.get(episode.size() - 1));
    }

    private void sort(List<Table.Line> episode) {
        rows.sortBySteps(episode, Comparator.comparingDouble(this::step));
        // A clock may show the same time twice, and a transition needs no neighbour.
        boolean mayTie = rows.has(NEXT_STATE) || Table.plain(rows.heading(STEP)).matches("time.{0,3}|temps");
        for (int t = 1; t < episode.size() && !mayTie; t++) {
            if (step(episode.get(t)) == step(episode.get(t - 1))) {
                throw rows.error(
                        episode.get(t),
                        STEP,
                        "line " + episode.get(t - 1).number()
                                + " has this step of this episode too. Name the column that"
                                + " tells them apart with columns=run:HEADING, or keep the rows' own order with columns=step:none");
            }
        }
    }

    /** Without their numbers, episodes part where the steps start again, or where a step does not follow from the last. */
    private List<List<Table.Line>> unnumbered() {
        List<List<Table.Line>> episodes = new ArrayList<>();
        Map<String, List<Table.Line>> open = new HashMap<>();
        var states = new Names();
        for (Table.Line line : rows.lines()) {
            List<Table.Line> episode = open.get(rows.cell(line, RUN));
            Table.Line before = episode == null ? line : episode.get(episode.size() - 1);
            if (episode == null
                    || rows.isUnderRepeat(line)
                    || (timed && step(line) <= step(before))
                    || (rows.has(NEXT_STATE)
                            && states.add(rows.cell(before, NEXT_STATE)) != states.add(rows.cell(line, STATE)))) {
                episode = new ArrayList<>();
                episodes.add(episode);
                open.put(rows.cell(line, RUN), episode);
            }
            episode.add(line);
        }
        return episodes;
    }

    /** Nothing follows a step that is marked as the last, but for a row that only shows the last state. */
    private List<List<Table.Line>> cutWhereOver(List<List<Table.Line>> groups) {
        List<List<Table.Line>> episodes = new ArrayList<>();
        for (List<Table.Line> group : groups) {
            int start = 0;
            for (int t = 1; t <= group.size(); t++) {
                if (t == group.size() || (isOver(rows, group.get(t - 1)) && !rows.isGap(group.get(t), Column.ACTION))) {
                    episodes.add(group.subList(start, t));
                    start = t;
                }
            }
        }
        return episodes;
    }

    private double step(Table.Line line) {
        return rows.number(line, STEP);
    }
}
