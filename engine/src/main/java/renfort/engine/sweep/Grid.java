package renfort.engine.sweep;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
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
import renfort.engine.experiment.Groups;
import renfort.engine.experiment.RunSettings;
import renfort.engine.experiment.Setting;
import renfort.engine.experiment.ValueList;
import renfort.engine.monitor.Monitor;

/**
 * Every combination of some axes' values.
 *
 * @param axes the keys whose values are lists, after what tells the groups apart if there are several
 */
public record Grid(List<String> axes, List<Combination> combinations) {
    private static final int MOST_COMBINATIONS = 100_000;
    private static final long MOST_TRAININGS = 1_000_000;

    /** What a sweep changes of the usual defaults. */
    private static final Draft DEFAULTS = Draft.parse("seeds=5", "keep=first");

    /** A group's settings, with one value on each axis. */
    record Point(String group, List<Setting> settings) {}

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
        Map<String, Draft> groups = Groups.of(draft, workbench.catalog());
        Set<String> axes = new LinkedHashSet<>();
        if (groups.size() > 1) {
            boolean ofLearners = groups.entrySet().stream()
                    .allMatch(group -> group.getValue()
                            .get(Slot.LEARNER.key())
                            .filter(own -> own.value().equalsIgnoreCase(group.getKey()))
                            .isPresent());
            axes.add(ofLearners ? Slot.LEARNER.key() : Groups.AXIS);
        }
        Map<String, List<List<Setting>>> values = new LinkedHashMap<>();
        groups.forEach((name, own) -> {
            own.settings().stream()
                    .filter(setting -> ValueList.isList(setting.value()))
                    .map(Setting::key)
                    .forEach(axes::add);
            values.put(name, own.settings().stream().map(ValueList::values).toList());
        });
        checkSize(values.values());
        Stream<Point> points = values.entrySet().stream()
                .flatMap(group -> IntStream.range(0, count(group.getValue()).intValue())
                        .mapToObj(index -> new Point(group.getKey(), point(group.getValue(), index))));
        return of(draft, List.copyOf(axes), points, typed, workbench, monitor);
    }

    private static BigInteger count(List<List<Setting>> axes) {
        return axes.stream().map(axis -> BigInteger.valueOf(axis.size())).reduce(BigInteger.ONE, BigInteger::multiply);
    }

    private static void checkSize(Collection<List<List<Setting>>> groups) {
        BigInteger count = groups.stream().map(Grid::count).reduce(BigInteger.ZERO, BigInteger::add);
        if (count.compareTo(BigInteger.valueOf(MOST_COMBINATIONS)) > 0) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "this sweep has %,d combinations (%s), and the most is %,d; use fewer values, or let 'tune' search them",
                    count,
                    groups.stream()
                            .map(axes -> axes.stream()
                                    .filter(axis -> axis.size() > 1)
                                    .map(axis -> "" + axis.size())
                                    .collect(Collectors.joining(" by ")))
                            .collect(Collectors.joining(", and ")),
                    MOST_COMBINATIONS));
        }
    }

    /** Some points of a draft. Those that come to the same experiment count once. */
    static Grid of(
            Draft draft,
            List<String> axes,
            Stream<Point> points,
            Set<String> typed,
            Workbench workbench,
            Monitor monitor) {
        Draft base = workbench.amongRuns(DEFAULTS.with(draft.settings()).without(Groups::isOfOne));
        Map<String, Combination> combinations = new LinkedHashMap<>();
        Set<String> unused =
                draft.settings().stream().map(Setting::key).collect(Collectors.toCollection(LinkedHashSet::new));
        Map<List<Setting>, Set<String>> keys = new HashMap<>();
        Map<String, Draft> firstOfGroup = new LinkedHashMap<>();
        Set<String> groupsWithOwn = new HashSet<>();
        long trainings = 0;
        for (Iterator<Point> each = points.iterator(); each.hasNext(); ) {
            monitor.interruption().check();
            Point at = each.next();
            Draft point = base.with(at.settings);
            // The world's settings and a target may suggest the other plugins, so they too decide the keys.
            Draft deciding = point.without(
                    key -> !Slot.ENVIRONMENT.owns(key) && !Slot.isId(key) && !key.equals(RunSettings.TARGET.name()));
            Set<String> known = keys.computeIfAbsent(
                    deciding.settings(),
                    plugins -> point.parameters(workbench.catalog()).keySet());
            unused.removeIf(key -> known.contains(key.startsWith(at.group + ":") ? Groups.bare(key) : key));
            Draft own = point.without(key -> !known.contains(key) && RunSettings.dependsOnPlugins(key));
            firstOfGroup.putIfAbsent(at.group, own);
            Combination combination = Combination.of(Experiment.resolve(own, workbench.catalog()), axes, at.group);
            if (combinations.putIfAbsent(combination.fingerprint(), combination) == null) {
                trainings += combination.seeds();
                groupsWithOwn.add(at.group);
            }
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
            String bare = Groups.bare(key);
            if (typed.contains(key)
                    || Groups.isOfOne(key)
                    || !typed.contains(
                            Slot.isOfWrappers(key)
                                    ? Slot.WRAP
                                    : Slot.owning(key).orElse(Slot.LEARNER).key())) {
                // Resolving it gives the refusal, with the nearest key.
                Draft any = firstOfGroup.getOrDefault(
                        key.split(":", -1)[0], firstOfGroup.values().iterator().next());
                Experiment.resolve(
                        any.with(List.of(new Setting(
                                bare, ValueList.values(setting).get(0).value(), setting.place(), setting.folder()))),
                        workbench.catalog());
            }
            monitor.note("Dropped " + key + "=" + setting.value() + ", which none of these plugins has.");
        }
        firstOfGroup.keySet().stream()
                .filter(group -> !groupsWithOwn.contains(group))
                .forEach(group -> monitor.note(
                        "The group " + group + " is left out, since an earlier one has all its experiments."));
        return new Grid(axes, List.copyOf(combinations.values()));
    }

    /** The last axis changes fastest. */
    private static List<Setting> point(List<List<Setting>> axes, int index) {
        List<Setting> point = new ArrayList<>();
        int rest = index;
        for (int axis = axes.size() - 1; axis >= 0; axis--) {
            point.add(0, axes.get(axis).get(rest % axes.get(axis).size()));
            rest /= axes.get(axis).size();
        }
        return point;
    }

    public OptionalLong threads() {
        Optional<Setting> given = combinations.get(0).draft().get(RunSettings.THREADS.name());
        return given.map(setting -> setting.read(RunSettings.THREADS)).orElse(OptionalLong.empty());
    }
}
