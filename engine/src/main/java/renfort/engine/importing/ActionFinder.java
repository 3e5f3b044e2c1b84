package renfort.engine.importing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.Factor;
import renfort.api.InputException;
import renfort.api.setting.Table;
import renfort.api.table.Cells;
import renfort.api.table.Column;
import renfort.api.table.Header;
import renfort.api.table.Warnings;
import renfort.engine.importing.ImportOptions.Numbering;

/** Finds the world's actions that a table means: by name, by another word for a direction, or by number. */
final class ActionFinder {
    // A whole list is chosen at once, since D is down in one and right in another.
    private static final List<List<String>> DIRECTIONS = Stream.of(
                    "up right down left",
                    "haut droite bas gauche",
                    "north east south west",
                    "nord est sud ouest",
                    "↑ → ↓ ←",
                    "^ > v <",
                    "u r d l",
                    "h d b g",
                    "n e s w",
                    "n e s o")
            .map(words -> List.of(words.split(" ", -1)))
            .toList();
    private static final Pattern DRESSED =
            Pattern.compile("(?i)(?:q|action|value|valeur)[ _.(\\[-]++(?:s, ?)?(.+?)[)\\]]?");

    private final Table table;
    private final List<String> actions;
    private final ImportOptions options;
    private final FactorFinder finder;
    private final int[] order;
    private boolean assumedOrder;

    ActionFinder(Table table, List<String> actions, ImportOptions options) {
        this.table = table;
        this.actions = actions;
        this.options = options;
        order = ImportOptions.permutation("actions", options.actionOrder(), actions);
        finder = new FactorFinder(new Factor("action", actions.size(), actions));
    }

    int count() {
        return actions.size();
    }

    String name(int action) {
        return actions.get(action);
    }

    List<Column> columns() {
        return actions.stream().map(action -> new Column(action, List.of())).toList();
    }

    /** Whether positions were read in the world's order, though nobody said that the file has it. */
    boolean assumedOrder() {
        return assumedOrder;
    }

    boolean hasGivenOrder() {
        return !options.actionOrder().isEmpty();
    }

    /** The action that each text names, or -1. */
    int[] named(List<String> texts) {
        List<String> different = texts.stream().distinct().toList();
        List<ToIntFunction<String>> readers = new ArrayList<>(List.of(this::own));
        DIRECTIONS.forEach(words -> readers.add(text -> direction(words, text)));
        ToIntFunction<String> best = Collections.max(
                readers,
                Comparator.comparingLong(reader -> FactorFinder.different(
                        different.stream().mapToInt(reader).toArray())));
        Map<String, Integer> found = new HashMap<>();
        return texts.stream()
                .mapToInt(text -> found.computeIfAbsent(text, best::applyAsInt))
                .toArray();
    }

    /**
     * The actions of a column that must hold nothing else; -1 for a number that names none among others that do.
     *
     * @param first what the file's other numbers count from, if they show it
     * @param matters whether the row at an index is of a state in which something can be done
     */
    int[] find(List<Mention> column, OptionalInt first, IntPredicate matters) {
        int[] named = named(column.stream().map(Mention::text).toList());
        int[] numbers = column.stream().mapToInt(Mention::whole).toArray();
        boolean allNamed = Arrays.stream(named).allMatch(action -> action >= 0);
        if (Arrays.stream(numbers).anyMatch(number -> number < 0)) {
            List<Mention> spelt = IntStream.range(0, named.length)
                    .mapToObj(i -> named[i] < 0 ? column.get(i) : column.get(i).with(name(named[i])))
                    .toList();
            return allNamed ? named : finder.positions(table, spelt, 0, "");
        }
        Numbering told = options.actionNumbering();
        boolean counted = told.givesPositions()
                || (hasGivenOrder() && options.columns().headings().isEmpty());
        // Numbers may name the actions, as the gambler's stakes do.
        boolean numbered = actions.stream().allMatch(Cells::isWhole);
        if (!counted
                && (allNamed || told == Numbering.NAMES || (numbered && areNames(column, numbers, named, matters)))) {
            return named;
        }
        int[] actionAt = inOrder(column.get(0).line());
        return Arrays.stream(finder.positions(table, column, first(column, numbers, first), ""))
                .map(position -> actionAt[position])
                .toArray();
    }

    /** A table may hold one number more than the world does, such as a stake of 0. */
    private boolean areNames(List<Mention> column, int[] numbers, int[] named, IntPredicate matters) {
        if (Arrays.stream(named).allMatch(action -> action < 0)) {
            return false;
        } else if (IntStream.range(0, named.length).noneMatch(i -> named[i] < 0 && matters.test(i))
                || IntStream.range(0, named.length).anyMatch(i -> named[i] >= 0 && numbers[i] >= count())) {
            return true;
        } else if (Arrays.stream(numbers).distinct().count() == count()) {
            return false;
        }
        String cure = "Give actions=names if the others do, or actions=from-0 if all are positions";
        throw column.get(0).error(table, "some of these numbers name no action. " + cure);
    }

    /** A policy may use neither the first action nor the last, and then does not show where its numbers start. */
    private int first(List<Mention> column, int[] numbers, OptionalInt others) {
        Numbering told = options.actionNumbering();
        if (told.givesPositions()) {
            return told == Numbering.FROM_1 ? 1 : 0;
        } else if (Arrays.stream(numbers).anyMatch(number -> number == 0)) {
            return 0;
        } else if (finder.countsFromOne(column)) {
            return 1;
        }
        String doubt =
                "the actions' numbers could count from 0 or from 1. Give " + numbering(0) + " or " + numbering(1);
        return others.orElseThrow(() -> column.get(0).error(table, doubt));
    }

    private String numbering(int first) {
        return hasGivenOrder()
                ? IntStream.range(0, order.length)
                        .mapToObj(i -> name(order[i]) + ":" + (first + i))
                        .collect(Collectors.joining(",", "columns=", ""))
                : "actions=from-" + first;
    }

    /** Refuses a header that has an action twice, or not at all. */
    void checkOneColumnEach(Header header, Collection<Integer> found) {
        List<String> missing = new ArrayList<>();
        for (int action = 0; action < count(); action++) {
            int columns = Collections.frequency(found, action);
            if (columns > 1) {
                throw header.error("'" + name(action) + "' has two columns");
            } else if (columns == 0) {
                missing.add(name(action));
            }
        }
        if (!missing.isEmpty()) {
            throw header.error("each action needs a column, and " + Warnings.quoted(missing)
                    + (missing.size() == 1 ? " is" : " are")
                    + " missing. Name one that has another heading, as in columns=" + missing.get(0) + ":HEADING");
        }
    }

    /** Says that the headings from a column on are none of the actions. */
    InputException unnamed(Header header, int from) {
        String cure = header.size() < count() || header.size() == 2
                ? "If a column holds the actions, name it, as in columns=action:" + header.name(header.size() - 1)
                : "Give them in the order of its columns as actions=, or name each, as in columns=" + name(0)
                        + ":HEADING";
        return header.error(
                "this header has " + Warnings.quoted(header.headings().subList(from, header.size()))
                        + ", but the world's actions are " + Warnings.quoted(actions) + ". " + cure);
    }

    /** The actions of columns that do not name theirs. */
    int[] inOrder(int line) {
        if (options.actions().isEmpty() && finder.isShuffled()) {
            String rising =
                    Arrays.stream(finder.byNumber()).mapToObj(this::name).collect(Collectors.joining(","));
            throw table.error(
                    line,
                    "the columns do not name their actions. Give actions=" + rising
                            + " if they follow those numbers upwards, or actions=" + String.join(",", actions)
                            + " if they follow the world's own list");
        }
        assumedOrder = !hasGivenOrder();
        return options.actionNumbering() == Numbering.NAMES ? finder.byNumber() : order;
    }

    private int own(String text) {
        for (Map.Entry<String, String> entry : options.columns().headings().entrySet()) {
            if (entry.getValue().equalsIgnoreCase(text) && finder.named(entry.getKey()) >= 0) {
                return finder.named(entry.getKey());
            }
        }
        int action = finder.named(text);
        return action >= 0 ? action : finder.named(bare(text));
    }

    private int direction(List<String> words, String text) {
        int way = words.indexOf(Table.folded(bare(text)));
        return way < 0 || own(text) >= 0
                ? own(text)
                : DIRECTIONS.subList(0, 4).stream()
                        .mapToInt(others -> finder.named(others.get(way)))
                        .max()
                        .orElseThrow();
    }

    /** As in Q(up) or action_up. */
    private static String bare(String text) {
        var dressed = DRESSED.matcher(text);
        return dressed.matches() && !Table.isNumeric(dressed.group(1)) ? dressed.group(1) : text;
    }
}
