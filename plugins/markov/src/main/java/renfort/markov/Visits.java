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
record Visits(Rows rows) {
    static final Column WHO = Column.of(
                    "who",
                    "id, episode, visitor, user, customer, client, subject, patient, person, agent, walker, walk,"
                            + " sequence, session, run, name, user id, visitor id, customer id, session id, qui,"
                            + " visiteur, utilisateur, sujet, individu, personne, nom")
            .or(Column.EPISODE);
    static final Column WHEN = Column.of(
                    "step", "visit, visite, wave, date, timestamp, day, week, month, year, jour, semaine, mois, année")
            .or(Column.STEP);

    private static final Column COUNT = Column.named("probability", "count", "freq", "frequency", "weight", "effectif");

    private static final Pattern DATE = Pattern.compile("\\d{4}[-/]\\d\\d[-/]\\d\\d([ T]\\d\\d:\\d\\d.*)?");
    private static final Pattern NUMBER = Pattern.compile("-?\\d++([.,]\\d*+)?(e[+-]\\d++)?");

    static List<List<String>> read(Rows rows, Warnings warnings) {
        var visits = new Visits(rows);
        List<List<String>> walks = rows.has(NEXT_STATE) ? visits.moves() : visits.walks();
        warnings.addAll(rows.warnings());
        return walks;
    }

    private List<List<String>> moves() {
        for (String heading : rows.unused()) {
            if (COUNT.matches(heading)) {
                String cure = "give weights=true in place of fit=true";
                throw rows.header().error("'" + heading + "' shows that these moves are counted already; " + cure);
            }
        }
        return rows.lines().stream()
                .map(line -> List.of(rows.cell(line, STATE), rows.cell(line, NEXT_STATE)))
                .toList();
    }

    private List<List<String>> walks() {
        List<Table.Line> lines = rows.lines();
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
        order().ifPresent(order -> walks.values().forEach(walk -> sort(walk, order)));
        IntStream strides = walks.values().stream()
                .flatMapToInt(walk -> IntStream.range(1, walk.size()).map(i -> stride(walk, i)));
        boolean counted = rows.has(WHEN)
                && times().allMatch(time -> count(time).isPresent())
                && strides.map(stride -> stride == 1 ? 1 : 0).average().orElse(0) > 0.6;
        return walks.values().stream().map(walk -> states(walk, counted)).toList();
    }

    /** Where times count up by one, a jump stands for visits that are missing. */
    private List<String> states(List<Table.Line> walk, boolean counted) {
        List<String> states = new ArrayList<>();
        for (int i = 0; i < walk.size(); i++) {
            if (counted && i > 0 && stride(walk, i) > 1) {
                states.add("");
            }
            states.add(rows.cell(walk.get(i), STATE));
        }
        return states;
    }

    private int stride(List<Table.Line> walk, int visit) {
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

    private Stream<String> times() {
        return rows.lines().stream().map(line -> rows.cell(line, WHEN));
    }

    private Optional<Comparator<Table.Line>> order() {
        if (!rows.has(WHEN)) {
            return Optional.empty();
        } else if (times().allMatch(Visits::isDate)) {
            return Optional.of(Comparator.comparing(line -> rows.cell(line, WHEN)));
        } else if (times().allMatch(NUMBER.asMatchPredicate())) {
            return Optional.of(Comparator.comparingDouble(line -> rows.number(line, WHEN)));
        }
        rows.warnings()
                .add("The column '" + rows.heading(WHEN) + "' holds neither numbers nor dates such as 2026-12-31,"
                        + " so the rows were taken in their own order.");
        return Optional.empty();
    }

    /** A time that comes twice out of order starts again, as the days of each month do, or is somebody else's. */
    private void sort(List<Table.Line> walk, Comparator<Table.Line> order) {
        if (rows.sortBySteps(walk, order)) {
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
