package renfort.engine.experience;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import renfort.api.setting.Table;

/** What somebody saw, did and was paid, episode by episode. */
public record ExperienceLog(List<List<Step>> episodes) {
    private static final List<String> PERCEPTION = List.of("perception", "state", "etat", "situation");
    private static final List<String> TIME = List.of("step", "t", "time", "pas", "etape");
    private static final List<String> REWARD = List.of("reward", "recompense");

    /** One line or triple of a log. */
    public record Step(String perception, String action, double reward) {}

    /** Reads one episode a row, as repeated perception, action and reward; or one step a row, with an episode column. */
    public static ExperienceLog read(Table table) {
        for (int i = 0; i < table.lines().size(); i++) {
            // Headers are numbered in a wide log: "action 1", "action 2".
            List<String> header = table.lines().get(i).cells().stream()
                    .map(cell -> Table.plain(cell).replaceAll("\\d", ""))
                    .toList();
            if (header.contains("action") && !Collections.disjoint(header, PERCEPTION)) {
                List<Table.Line> rows =
                        table.lines().subList(i + 1, table.lines().size());
                return fromRows(
                        table,
                        table.lines().get(i),
                        header,
                        rows.stream()
                                .filter(row ->
                                        !row.cells().equals(table.lines().get(0).cells()))
                                .toList());
            }
        }
        // Without a header, triples are all that a row can be.
        List<Table.Line> rows = table.lines().stream()
                .dropWhile(line -> line.cells().size() % 3 != 0 && !Table.isNumeric(line.cell(2)))
                .toList();
        if (rows.isEmpty() || rows.stream().anyMatch(line -> line.cells().size() == 4)) {
            throw table.error(
                    "it needs a header: perception, action, reward, repeated; or episode, state, action, reward");
        }
        int triples = rows.stream()
                .mapToInt(line -> (line.cells().size() + 2) / 3)
                .max()
                .orElseThrow();
        return fromRows(
                table,
                rows.get(0),
                Collections.nCopies(triples, List.of("state", "action", "reward")).stream()
                        .flatMap(List::stream)
                        .toList(),
                rows);
    }

    private static ExperienceLog fromRows(Table table, Table.Line top, List<String> named, List<Table.Line> rows) {
        // Between spaces, the number of "action 1" is a cell of its own.
        List<String> header = named.stream()
                .filter(word -> !word.isEmpty() || top.cells().stream().noneMatch(Table::isNumeric))
                .toList();
        int[] perceptions = columns(header, PERCEPTION);
        int[] actions = columns(header, List.of("action"));
        int[] rewards = columns(header, REWARD);
        int episode = IntStream.range(0, header.size())
                .filter(i -> header.get(i).matches(".*episode.*|trial|essai|partie"))
                .findFirst()
                .orElse(-1);
        int time = Arrays.stream(columns(header, TIME)).findFirst().orElse(-1);
        if (perceptions.length != actions.length || actions.length != rewards.length) {
            throw table.error(top.number(), "each action needs a column for its perception and one for its reward");
        } else if (rows.isEmpty()) {
            throw table.error(top.number(), "there is no row under the header");
        } else if (episode < 0 && actions.length == 1 && header.size() > 3) {
            throw table.error(
                    top.number(),
                    "each row would be an episode of its own. Name the column that groups them 'episode', or remove the other columns");
        }
        Map<String, List<Step>> episodes = new LinkedHashMap<>();
        Map<String, String> spellings = new HashMap<>();
        for (Table.Line row : time < 0
                ? rows
                : rows.stream()
                        .sorted(Comparator.comparingDouble(line -> table.number(line, time)))
                        .toList()) {
            if (row.cells().size() > header.size()) {
                throw table.error(
                        row.number(),
                        "this row has more cells than the header; a decimal comma needs semicolons between cells");
            }
            List<Step> steps = episodes.computeIfAbsent(
                    episode < 0 ? "line " + row.number() : table.text(row, episode), key -> new ArrayList<>());
            for (int i = 0; i < actions.length; i++) {
                if (i == 0 || !(row.cell(perceptions[i]) + row.cell(actions[i]) + row.cell(rewards[i])).isEmpty()) {
                    steps.add(new Step(
                            name(table, row, perceptions[i], "perception", spellings),
                            name(table, row, actions[i], "action", spellings),
                            table.number(row, rewards[i])));
                }
            }
        }
        return new ExperienceLog(List.copyOf(episodes.values()));
    }

    /** A slip of case would otherwise split one name's samples in two. */
    private static String name(Table table, Table.Line row, int column, String kind, Map<String, String> spellings) {
        String name = table.text(row, column);
        String earlier = spellings.computeIfAbsent(kind + " " + Table.folded(name), key -> name);
        if (!earlier.equals(name)) {
            throw table.error(
                    row.number(),
                    column + 1,
                    "the " + kind + " '" + name + "' is also spelt '" + earlier
                            + "'; spell them alike, or further apart");
        }
        return name;
    }

    private static int[] columns(List<String> header, List<String> names) {
        return IntStream.range(0, header.size())
                .filter(column -> names.contains(header.get(column)))
                .toArray();
    }
}
