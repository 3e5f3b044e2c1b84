package renfort.markov;

import static renfort.api.table.Column.NEXT_STATE;
import static renfort.api.table.Column.STATE;

import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.setting.Table;
import renfort.api.table.Cells;
import renfort.api.table.Column;
import renfort.api.table.Rows;
import renfort.api.table.Warnings;

/** Walks that have a row for each visit, or for each move if a column gives the next state. */
final class Visits {
    static final Column WHO = new Column(
            "who",
            Stream.concat(
                            Stream.of(
                                    ("id, episode, visitor, user, customer, client, subject, patient, person, agent, walker,"
                                                    + " walk, sequence, session, run, name, user id, visitor id, customer id, session id,"
                                                    + " qui, visiteur, utilisateur, sujet, individu, personne, nom")
                                            .split(", ", -1)),
                            Column.EPISODE.synonyms().stream())
                    .toList());
    static final Column WHEN = Column.named(
            "step",
            "visit",
            "visite",
            "wave",
            "date",
            "timestamp",
            "day",
            "week",
            "month",
            "year",
            "jour",
            "semaine",
            "mois",
            "année");

    private static final Column COUNT = Column.named("probability", "count", "freq", "frequency", "weight", "effectif");

    private static final Pattern DATE = Pattern.compile("\\d{4}[-/]\\d\\d[-/]\\d\\d([ T]\\d\\d:\\d\\d.*)?");
    private static final Pattern NUMBER = Pattern.compile("-?\\d++([.,]\\d*+)?(e[+-]\\d++)?");

    private Visits() {}

    static List<List<String>> read(Rows rows, Warnings warnings) {
        List<Table.Line> lines = rows.lines();
        if (rows.has(NEXT_STATE)) {
            rows.unused().stream().filter(COUNT::matches).findFirst().ifPresent(heading -> {
                throw rows.header()
                        .error(
                                "'" + heading
                                        + "' shows that these moves are counted already; give weights=true in place of fit=true");
            });
            warnings.addAll(rows.warnings());
            return lines.stream()
                    .map(line -> List.of(rows.cell(line, STATE), rows.cell(line, NEXT_STATE)))
                    .toList();
        }
        Map<List<String>, List<Table.Line>> walks = new LinkedHashMap<>();
        int part = 0;
        String who = "";
        for (Table.Line line : lines) {
            part += rows.isUnderRepeat(line) ? 1 : 0;
            // A spreadsheet names somebody on their first row alone.
            who = !rows.has(WHO) || (rows.cell(line, WHO).isEmpty() && !who.isEmpty())
                    ? who
                    : Cells.key(rows.name(line, WHO));
            walks.computeIfAbsent(List.of(String.valueOf(part), who), key -> new ArrayList<>())
                    .add(line);
        }
        if (rows.has(WHO) && walks.size() == lines.size() && lines.size() > 1) {
            throw rows.error(
                    lines.get(0),
                    WHO,
                    "no value of this column comes twice, so nobody moves; if it only numbers the rows, give columns=who:none");
        }
        order(rows).ifPresent(order -> walks.values().forEach(walk -> sort(rows, walk, order)));
        boolean counted = rows.has(WHEN)
                && lines.stream().allMatch(line -> count(rows.cell(line, WHEN)).isPresent())
                && walks.values().stream()
                                .flatMapToDouble(walk -> IntStream.range(1, walk.size())
                                        .mapToDouble(i -> stride(rows, walk, i) == 1 ? 1 : 0))
                                .average()
                                .orElse(0)
                        > 0.6;
        warnings.addAll(rows.warnings());
        return walks.values().stream().map(walk -> states(rows, walk, counted)).toList();
    }

    /** Where times count up by one, a jump stands for visits that are missing. */
    private static List<String> states(Rows rows, List<Table.Line> walk, boolean counted) {
        List<String> states = new ArrayList<>();
        for (int i = 0; i < walk.size(); i++) {
            if (counted && i > 0 && stride(rows, walk, i) > 1) {
                states.add("");
            }
            states.add(rows.cell(walk.get(i), STATE));
        }
        return states;
    }

    private static int stride(Rows rows, List<Table.Line> walk, int visit) {
        return count(rows.cell(walk.get(visit), WHEN)).orElseThrow()
                - count(rows.cell(walk.get(visit - 1), WHEN)).orElseThrow();
    }

    /** A whole number, or the day of a date. */
    private static OptionalInt count(String time) {
        try {
            return time.length() == 10 && isDate(time)
                    ? OptionalInt.of(
                            (int) LocalDate.parse(time.replace('/', '-')).toEpochDay())
                    : Cells.whole(time);
        } catch (DateTimeParseException e) {
            return OptionalInt.empty();
        }
    }

    private static Optional<Comparator<Table.Line>> order(Rows rows) {
        if (!rows.has(WHEN)) {
            return Optional.empty();
        } else if (rows.lines().stream().allMatch(line -> isDate(rows.cell(line, WHEN)))) {
            return Optional.of(Comparator.comparing(line -> rows.cell(line, WHEN)));
        } else if (rows.lines().stream()
                .allMatch(line -> NUMBER.matcher(rows.cell(line, WHEN)).matches())) {
            return Optional.of(Comparator.comparingDouble(line -> rows.number(line, WHEN)));
        }
        rows.warnings()
                .add(
                        "The column '" + rows.header().name(rows.index(WHEN))
                                + "' holds neither numbers nor dates such as 2026-12-31, so the rows were taken in their own order.");
        return Optional.empty();
    }

    /** A time that comes twice out of order starts again, as the days of each month do, or is somebody else's. */
    private static void sort(Rows rows, List<Table.Line> walk, Comparator<Table.Line> order) {
        if (IntStream.range(1, walk.size()).anyMatch(i -> order.compare(walk.get(i - 1), walk.get(i)) > 0)) {
            walk.sort(order);
            rows.warnings()
                    .add("The rows were put in the order of '" + rows.header().name(rows.index(WHEN))
                            + "'; columns=step:none keeps their own.");
            for (int i = 1; i < walk.size(); i++) {
                if (order.compare(walk.get(i - 1), walk.get(i)) == 0) {
                    throw rows.error(
                            walk.get(i),
                            WHEN,
                            "the rows are out of order, and this time comes twice. Name the column that tells the walks"
                                    + " apart with columns=who:HEADING, or keep the rows' own order with columns=step:none");
                }
            }
        }
    }

    static boolean isDate(String cell) {
        return DATE.matcher(cell).matches();
    }
}
