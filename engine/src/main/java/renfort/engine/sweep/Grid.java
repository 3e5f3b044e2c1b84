package renfort.engine.sweep;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.engine.Workbench;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.experiment.Setting;
import renfort.engine.experiment.ValueList;
import renfort.engine.monitor.Monitor;

/**
 * Every combination of some axes' values.
 *
 * @param axes the keys whose values are lists
 */
public record Grid(List<String> axes, List<Combination> combinations) {
    private static final int MOST_COMBINATIONS = 100_000;
    private static final long MOST_TRAININGS = 1_000_000;

    /** What a sweep changes of the usual defaults. */
    private static final Draft DEFAULTS = Draft.parse("seeds=5", "keep=first");

    /**
     * Expands and checks a draft.
     *
     * @param typed the keys that the user has just given. An older parameter that no plugin here has is dropped
     */
    public static Grid of(Draft draft, Set<String> typed, Workbench workbench, Monitor monitor) {
        for (Setting each : draft.settings()) {
            if (each.value().matches("(?i).*\\blog\\(.*")) {
                throw each.error(each.key() + ": a range is for 'tune'; a sweep takes a list, as in [0.01,0.1,1]");
            }
        }
        List<Setting> lists = draft.settings().stream()
                .filter(setting -> ValueList.isList(setting.value()))
                .toList();
        List<List<Setting>> values = lists.stream().map(ValueList::values).toList();
        BigInteger count = values.stream()
                .map(axis -> BigInteger.valueOf(axis.size()))
                .reduce(BigInteger.ONE, BigInteger::multiply);
        if (count.compareTo(BigInteger.valueOf(MOST_COMBINATIONS)) > 0) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "this sweep has %,d combinations (%s), and the most is %,d; use fewer values, or let 'tune' search them",
                    count,
                    values.stream().map(axis -> "" + axis.size()).collect(Collectors.joining(" by ")),
                    MOST_COMBINATIONS));
        }
        Stream<List<Setting>> points = IntStream.range(0, count.intValue()).mapToObj(index -> point(values, index));
        return of(draft, lists.stream().map(Setting::key).toList(), points, typed, workbench, monitor);
    }

    /** Some points of a draft, each given by its values on the axes. Those that come to the same experiment count once. */
    static Grid of(
            Draft draft,
            List<String> axes,
            Stream<List<Setting>> points,
            Set<String> typed,
            Workbench workbench,
            Monitor monitor) {
        Draft base = workbench.amongRuns(DEFAULTS.with(draft.settings()));
        Map<String, Combination> combinations = new LinkedHashMap<>();
        Set<String> unused =
                draft.settings().stream().map(Setting::key).collect(Collectors.toCollection(LinkedHashSet::new));
        Map<List<Setting>, Set<String>> keys = new HashMap<>();
        long trainings = 0;
        for (Iterator<List<Setting>> each = points.iterator(); each.hasNext(); ) {
            monitor.interruption().check();
            Draft point = base.with(each.next());
            // The world's settings may suggest the other plugins, so they too decide which keys there are.
            Draft deciding = point.without(key -> !Slot.ENVIRONMENT.owns(key) && !Slot.isId(key));
            Set<String> known = keys.computeIfAbsent(
                    deciding.settings(),
                    plugins -> point.parameters(workbench.catalog()).keySet());
            unused.removeAll(known);
            Draft own = point.without(key -> !known.contains(key) && RunSettings.dependsOnPlugins(key));
            var combination = Combination.of(Experiment.resolve(own, workbench.catalog()), axes);
            trainings +=
                    combinations.putIfAbsent(combination.fingerprint(), combination) == null ? combination.seeds() : 0;
            if (trainings > MOST_TRAININGS) {
                throw new InputException(String.format(
                        Locale.ROOT,
                        "this sweep has %,d trainings in its first %,d combinations alone, and the most is %,d; use fewer seeds",
                        trainings,
                        combinations.size(),
                        MOST_TRAININGS));
            }
        }
        for (String key : unused) {
            Setting setting = draft.get(key).orElseThrow();
            if (typed.contains(key)
                    || !typed.contains(
                            Slot.isOfWrappers(key)
                                    ? Slot.WRAP
                                    : Slot.owning(key).orElse(Slot.LEARNER).key())) {
                // Resolving it gives the refusal, with the nearest key.
                Draft any = combinations.values().iterator().next().draft();
                Experiment.resolve(any.with(ValueList.values(setting).subList(0, 1)), workbench.catalog());
            }
            monitor.note("Dropped " + key + "=" + setting.value() + ", which none of these plugins has.");
        }
        return new Grid(axes, List.copyOf(combinations.values()));
    }

    /** The last axis changes fastest. */
    private static List<Setting> point(List<List<Setting>> axes, int index) {
        List<Setting> point = new ArrayList<>();
        int rest = index;
        for (int axis = axes.size() - 1; axis >= 0; axis--) {
            point.add(axes.get(axis).get(rest % axes.get(axis).size()));
            rest /= axes.get(axis).size();
        }
        return point;
    }

    public OptionalLong threads() {
        Optional<Setting> given = combinations.get(0).draft().get(RunSettings.THREADS.name());
        return given.map(setting -> setting.read(RunSettings.THREADS)).orElse(OptionalLong.empty());
    }
}
