package renfort.engine.importing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import renfort.api.Factor;
import renfort.api.Space;
import renfort.api.setting.Table;
import renfort.api.table.Cells;
import renfort.api.table.Column;
import renfort.api.table.Warnings;
import renfort.engine.importing.ImportOptions.Numbering;

/** Finds the world's states that a table means: by name, by coordinates, by number, or by the order of its lines. */
final class StateFinder {
    private static final Pattern PREFIX = Pattern.compile("(?i)(s|state|[eé]tat)[ _]?(?=\\d++$)");
    private static final String ORDER_ADVICE = "; if the coordinates are in another order, give it as factors=";

    private final Table table;
    private final Space space;
    private final Numbering numbering;
    private final Warnings warnings;
    private final List<FactorFinder> finders;
    /** The index of each factor, in the order that the file has them. */
    private int[] written;

    private final Pattern named;
    private boolean fromZero;
    private boolean fromOne;

    StateFinder(Table table, Space space, ImportOptions options, Warnings warnings) {
        this.table = table;
        this.space = space;
        this.warnings = warnings;
        numbering = options.states();
        fromZero = numbering == Numbering.FROM_0;
        List<String> names = space.factors().stream().map(Factor::name).toList();
        written = ImportOptions.permutation("factors", options.factors(), names);
        finders = space.factors().stream().map(FactorFinder::new).toList();
        named = Pattern.compile(
                names.stream()
                        .map(name -> Pattern.quote(name) + " ?= ?(.*?)")
                        .collect(Collectors.joining("[,;]?\\h++")),
                Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    }

    int count() {
        return space.size();
    }

    /** What the numbers of the states found so far count from, if that was given or shows. */
    OptionalInt countedFrom() {
        return fromOne ? OptionalInt.of(1) : fromZero ? OptionalInt.of(0) : OptionalInt.empty();
    }

    int factorCount() {
        return written.length;
    }

    /** The columns that a header may have for the factors, in the world's order. */
    List<Column> columns() {
        return space.factors().stream()
                .map(factor -> switch (factor.name()) {
                    case "row" -> Column.of("row", "i, line, ligne, lig");
                    case "column" -> Column.of("column", "j, col, colonne");
                    default -> new Column(factor.name(), List.of());
                })
                .toList();
    }

    boolean isFactor(String heading) {
        return columns().stream().anyMatch(column -> column.matches(heading));
    }

    /** Takes the index of each factor, in the order that the file's header has them. */
    void follow(int[] order) {
        written = order;
    }

    boolean isName(String text) {
        return finders.size() == 1
                ? finders.get(0).named(text) >= 0
                : named.matcher(text).matches() || Cells.parts(text).size() == finders.size();
    }

    boolean couldBeOne(String text) {
        return isName(text) || Cells.whole(text).orElse(Integer.MAX_VALUE) <= count();
    }

    /** The states of lines that do not say theirs, as many as the world has. */
    int[] inOrder(List<Table.Line> lines) {
        if (lines.size() != space.size()) {
            throw table.error("it has " + lines.size() + " lines of numbers, but the world has " + space.size()
                    + " states; without coordinates, each needs a line");
        }
        return numbered(
                IntStream.range(0, lines.size()).toArray(), 0, lines.get(0).number());
    }

    /** @param index whether the column has no heading, so that its numbers may only count the lines */
    int[] byOne(List<Mention> cells, boolean index) {
        List<Mention> column = withoutPrefix(cells);
        noteZero(column);
        if (finders.size() == 1 && isByName(0, column)) {
            checkIndex(column, index);
            return finders.get(0).named(column);
        } else if (finders.size() > 1 && hasParts(column)) {
            return byParts(column);
        }
        FactorFinder finder =
                finders.size() == 1 ? finders.get(0) : new FactorFinder(Factor.numbered("state", space.size()));
        int first = first(finder.countsFromOne(column));
        if (first == 0) {
            checkIndex(column, index);
        }
        int[] positions = finder.positions(table, column, first, "");
        if (numbering == Numbering.AUTO
                && (first == 1 ? !index : !finder.factor().labels().isEmpty() && !finder.isShuffled())) {
            warnings.add("The states' numbers were read as positions, counted from " + first + ".");
        }
        return numbered(positions, first, column.get(0).line());
    }

    /** As in {@code s3} or {@code state 3}, unless that is the state's own name. */
    private List<Mention> withoutPrefix(List<Mention> column) {
        if (!column.stream().allMatch(mention -> PREFIX.matcher(mention.text()).lookingAt())
                || (finders.size() == 1 && finders.get(0).namesAll(column))) {
            return column;
        }
        return column.stream()
                .map(mention -> mention.with(PREFIX.matcher(mention.text()).replaceFirst("")))
                .toList();
    }

    private static boolean hasParts(List<Mention> column) {
        return column.stream().map(Mention::text).anyMatch(text -> !Table.isNumeric(text) || text.matches(".*[, ].*"))
                && !column.stream().allMatch(Mention::isWhole);
    }

    /** @param columns one for each factor, in the file's order */
    int[] byCoordinates(List<List<Mention>> columns) {
        List<List<Mention>> reordered = new ArrayList<>(columns);
        IntStream.range(0, written.length).forEach(i -> reordered.set(written[i], columns.get(i)));
        return byFactors(reordered);
    }

    /** @param columns one for each factor, in the world's order */
    int[] byFactors(List<List<Mention>> columns) {
        if (columns.size() == 1) {
            return byOne(columns.get(0), false);
        }
        List<Integer> factors = IntStream.range(0, columns.size()).boxed().toList();
        boolean evidentlyOne = factors.stream()
                        .anyMatch(i ->
                                !isByName(i, columns.get(i)) && finders.get(i).countsFromOne(columns.get(i)))
                && factors.stream()
                        .filter(i -> finders.get(i).factor().labels().isEmpty())
                        .flatMap(i -> columns.get(i).stream())
                        .noneMatch(mention -> mention.whole() == 0);
        int first = first(evidentlyOne);
        if (evidentlyOne && numbering == Numbering.AUTO) {
            warnings.add("The coordinates were read as counted from 1.");
        }
        int[] states = new int[columns.get(0).size()];
        for (int i : factors) {
            FactorFinder finder = finders.get(i);
            List<Mention> column = columns.get(i);
            noteZero(column);
            boolean byName = isByName(i, column)
                    && (first == 0 || !finder.factor().labels().isEmpty());
            boolean flag = column.get(0).text().matches("(?i)true|false");
            int[] values =
                    byName ? finder.named(column) : finder.positions(table, column, flag ? 0 : first, ORDER_ADVICE);
            Arrays.setAll(states, row -> states[row] * finder.factor().size() + values[row]);
        }
        return states;
    }

    /** As in {@code row=0 column=1}, or {@code (0, 1)}. */
    private int[] byParts(List<Mention> column) {
        List<List<Mention>> parts = IntStream.range(0, written.length)
                .<List<Mention>>mapToObj(factor -> new ArrayList<>())
                .toList();
        for (Mention mention : column) {
            Matcher name = named.matcher(mention.text());
            boolean isTuple = !name.matches();
            List<String> tuple = isTuple ? Cells.parts(mention.text()) : List.of();
            if (isTuple && tuple.size() != written.length) {
                throw mention.error(
                        table,
                        "'" + mention.text() + "' is no state. One of this world is a number, " + written.length
                                + " coordinates between brackets, or a name such as '" + space.name(0) + "'");
            }
            for (int i = 0; i < written.length; i++) {
                parts.get(isTuple ? written[i] : i).add(mention.with(isTuple ? tuple.get(i) : name.group(i + 1)));
            }
        }
        return byFactors(parts);
    }

    private boolean isByName(int factor, List<Mention> column) {
        boolean counted = numbering.givesPositions() && column.stream().allMatch(Mention::isWhole);
        return !counted && finders.get(factor).namesAll(column);
    }

    private void noteZero(List<Mention> column) {
        fromZero |= column.stream().anyMatch(mention -> mention.whole() == 0);
    }

    private int first(boolean evidentlyOne) {
        fromOne = numbering == Numbering.FROM_1 || (evidentlyOne && numbering != Numbering.FROM_0);
        return fromOne ? 1 : 0;
    }

    /** R numbers lines from 1 whatever they hold, which shows only if they reach the last state. */
    private void checkIndex(List<Mention> column, boolean index) {
        if (index
                && numbering == Numbering.AUTO
                && column.size() < space.size()
                && column.get(0).whole() == 1
                && Cells.counts(column.stream().map(Mention::text).toList())) {
            String doubt = "this column counts from 1, and stops short of the world's " + space.size()
                    + " states. Give states=from-1 if it only numbers the lines, as R does, or"
                    + " states=names if these are the states' own numbers";
            throw column.get(0).error(table, doubt);
        }
    }

    /** The states at some positions, which count in the order of the file's loops. */
    private int[] numbered(int[] positions, int first, int line) {
        if (finders.size() == 1 && finders.get(0).isShuffled()) {
            int[] rising = finders.get(0).byNumber();
            if (numbering == Numbering.AUTO) {
                throw table.error(
                        line,
                        "the lines do not name their states, and the world lists its own as "
                                + Warnings.quoted(space.factors().get(0).labels())
                                + ". Give states=names if the lines follow those numbers upwards, or states=from-"
                                + first + " if they follow that list");
            }
            return Arrays.stream(positions)
                    .map(position -> numbering == Numbering.NAMES ? rising[position] : position)
                    .toArray();
        }
        var asWritten =
                new Space(Arrays.stream(written).mapToObj(space.factors()::get).toList());
        int[] values = new int[written.length];
        return Arrays.stream(positions)
                .map(position -> {
                    IntStream.range(0, values.length).forEach(i -> values[written[i]] = asWritten.value(position, i));
                    return space.state(values);
                })
                .toArray();
    }
}
