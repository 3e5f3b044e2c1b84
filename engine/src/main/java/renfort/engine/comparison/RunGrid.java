package renfort.engine.comparison;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.RunSettings;
import renfort.engine.runs.Run;

/**
 * Runs that make a whole table: one for each of several methods in each of several worlds.
 *
 * @param byMethod each method's runs, in the order of the worlds
 */
public record RunGrid(List<String> worlds, Map<String, List<Run>> byMethod) {
    /**
     * Methods are told apart by as little as will do, so that each may have been tuned for each world. Empty if the runs make no such table.
     *
     * @param groups by run, the name of its group in a sweep; empty if there are none
     */
    public static Optional<RunGrid> of(List<Run> runs, Map<String, String> groups) {
        List<String> differing = new RecordedSettings(runs).differing();
        List<String> ofProblem =
                differing.stream().filter(RunSettings::shapesProblem).toList();
        Map<List<String>, List<Run>> byWorld = Axes.split(
                runs,
                run -> ofProblem.stream()
                        .map(key -> run.input(key).orElse(run.caption().value(key)))
                        .toList());
        List<String> worlds =
                names(byWorld.values().stream().map(own -> own.get(0)).toList(), ofProblem);
        Function<Run, String> learner = run -> run.caption().value(Slot.LEARNER.key());
        Function<Run, String> chosen = run -> Stream.concat(
                        Stream.of(groups.getOrDefault(run.id(), learner.apply(run))),
                        differing.stream()
                                .filter(key -> run.record().chosen().contains(key)
                                        && !RunSettings.shapesProblem(key)
                                        && !key.matches("learner|seeds?"))
                                .map(key -> key + "=" + run.caption().value(key)))
                .collect(Collectors.joining(" "));
        return Stream.of(
                        run -> groups.getOrDefault(run.id(), learner.apply(run)),
                        run -> learner.apply(run) + ", " + run.caption().value(Slot.EXPLORER.key()),
                        chosen)
                .flatMap(method -> table(worlds, byWorld.values(), method).stream())
                .findFirst();
    }

    private static Optional<RunGrid> table(
            List<String> worlds, Collection<List<Run>> byWorld, Function<Run, String> method) {
        Map<String, List<Run>> byMethod =
                Axes.split(byWorld.stream().flatMap(List::stream).toList(), method);
        boolean whole = worlds.size() > 1
                && byMethod.size() > 1
                && byMethod.size() <= Contender.MOST_LETTERED
                && byWorld.stream()
                        .allMatch(own -> own.size() == byMethod.size()
                                && own.stream().map(method).distinct().count() == own.size());
        return Optional.of(new RunGrid(worlds, byMethod)).filter(grid -> whole);
    }

    /** What the user chose of each problem; and a number, if two would still have one name. */
    private static List<String> names(List<Run> firsts, List<String> differing) {
        List<String> names = firsts.stream()
                .map(run -> Stream.concat(
                                Stream.of(run.caption().of(Slot.ENVIRONMENT)),
                                differing.stream()
                                        .filter(key -> !Slot.ENVIRONMENT.owns(key)
                                                && run.record().chosen().contains(key))
                                        .map(key -> key + "=" + run.caption().value(key)))
                        .collect(Collectors.joining(" ")))
                .toList();
        return IntStream.range(0, names.size())
                .mapToObj(i ->
                        names.get(i) + (Collections.frequency(names, names.get(i)) > 1 ? " (" + (i + 1) + ")" : ""))
                .toList();
    }

    /** By method, the runs of the world at an index. */
    public Map<String, Run> in(int world) {
        Map<String, Run> runs = new LinkedHashMap<>();
        byMethod.forEach((method, own) -> runs.put(method, own.get(world)));
        return runs;
    }
}
