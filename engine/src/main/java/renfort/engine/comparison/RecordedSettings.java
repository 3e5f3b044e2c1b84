package renfort.engine.comparison;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Lineup;
import renfort.engine.experiment.RunSettings;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunRecord;

/** The settings of several runs, as they read side by side. */
final class RecordedSettings {
    private final List<Run> runs;
    // A record leaves out 'wrap' and the like while they are off, and the settings of who plays unless they are given.
    private final Set<String> implied = new LinkedHashSet<>(List.of(
            Slot.WRAP, RunSettings.CRITERION.name(), RunSettings.TARGET.name(), RunSettings.EVALUATE_EVERY.name()));
    private final Set<String> builtIn;

    RecordedSettings(List<Run> runs) {
        this.runs = runs;
        runs.stream()
                .flatMap(run -> run.record().experiment().keySet().stream())
                .filter(key -> key.equals(Lineup.OPPONENT)
                        || (Slot.isOfPlayer(key) && (Slot.isOfWorld(key) || key.endsWith("." + Slot.LEARNER.key()))))
                .forEach(implied::add);
        builtIn = runs.stream().flatMap(RecordedSettings::builtInPlugins).collect(Collectors.toSet());
    }

    /** The keys that shape the result and are not the same in all; a parameter only among plugins that have it. */
    List<String> differing() {
        Map<String, Set<String>> values = new LinkedHashMap<>();
        for (Run run : runs) {
            for (String key : keys(run)) {
                values.computeIfAbsent(key, unused -> new HashSet<>())
                        .add(run.input(key).orElse(value(run, key)));
            }
        }
        values.entrySet().removeIf(each -> each.getValue().size() == 1 || !RunSettings.shapesResult(each.getKey()));
        return List.copyOf(values.keySet());
    }

    /** Some keys, without those that nobody chose and that differ only where the plugins or the world do. */
    List<String> telling(List<String> keys) {
        Set<String> chosen =
                runs.stream().flatMap(run -> run.record().chosen().stream()).collect(Collectors.toSet());
        List<String> causes = keys.stream()
                .filter(key -> chosen.contains(key) && (Slot.isId(key) || Slot.isOfWorld(key)))
                .toList();
        return keys.stream()
                .filter(key -> chosen.contains(key)
                        || variants(Stream.concat(causes.stream(), Stream.of(key))
                                        .toList())
                                > variants(causes))
                .toList();
    }

    private long variants(List<String> keys) {
        return runs.stream().map(run -> of(run, keys)).distinct().count();
    }

    /** A run's values for those of some keys that it has. */
    Map<String, String> of(Run run, List<String> wanted) {
        Map<String, String> settings = new LinkedHashMap<>();
        wanted.stream().filter(keys(run)::contains).forEach(key -> settings.put(key, value(run, key)));
        return settings;
    }

    private Set<String> keys(Run run) {
        Set<String> keys = new LinkedHashSet<>(run.record().experiment().keySet());
        keys.addAll(implied);
        return keys;
    }

    /** A user's plugin is marked where another run has the built-in one of its id. */
    private String value(Run run, String key) {
        String value = run.record().experiment().containsKey(key)
                        || !RunSettings.whileOff(key).isEmpty()
                ? run.caption().value(key)
                : "none";
        String setting = key + "=" + value;
        return builtIn.contains(setting) && builtInPlugins(run).noneMatch(setting::equals)
                ? value + " (user's)"
                : value;
    }

    /** As in "learner=sarsa". */
    private static Stream<String> builtInPlugins(Run run) {
        return run.record().plugins().stream()
                .filter(RunRecord.PluginStamp::isBuiltIn)
                .map(stamp -> Slot.of(stamp.kind(), stamp.id()).key() + "=" + stamp.id());
    }
}
