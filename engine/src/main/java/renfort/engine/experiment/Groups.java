package renfort.engine.experiment;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import renfort.api.setting.Spelling;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.Slot;

/** A sweep's settings that are written {@code NAME:KEY=VALUE}. Each name is a group, with those settings over the shared ones. A learner's id names a group of that learner. */
public final class Groups {
    /** The axis that tells groups apart, unless they are all learners. */
    public static final String AXIS = "group";

    private Groups() {}

    public static boolean isOfOne(String key) {
        return key.contains(":");
    }

    /** The key without its group's name. */
    public static String bare(String key) {
        return key.substring(key.indexOf(':') + 1);
    }

    /** By name, the settings of each. A draft without groups has one, whose name is empty. */
    public static Map<String, Draft> of(Draft draft, Catalog catalog) {
        Draft shared = draft.without(Groups::isOfOne);
        List<String> learners =
                catalog.of(Kind.LEARNER).stream().map(Plugin::id).toList();
        Map<String, Draft> groups = new LinkedHashMap<>();
        String learner = Slot.LEARNER.key();
        boolean sharedLearnerIsUsed = false;
        for (Setting setting : draft.settings()) {
            if (!isOfOne(setting.key())) {
                continue;
            }
            String name = setting.key().substring(0, setting.key().indexOf(':'));
            String key = bare(setting.key());
            if (!name.matches("[\\p{L}][\\p{L}\\p{N}_-]*")
                    || isOfOne(key)
                    || Slot.LAUNCHER.owns(key)
                    || key.equals(RunSettings.THREADS.name())) {
                throw setting.error(setting.key()
                        + ": write a group's name, a colon and a setting of its experiments, as in NAME:learner.alpha");
            }
            if (!learners.contains(name) && draft.get(name + ":" + learner).isEmpty()) {
                sharedLearnerIsUsed = true;
                Optional<String> meant = Spelling.meant(name, learners)
                        .filter(id -> !id.contains(name) || id.length() <= name.length() + 2);
                if (meant.isPresent()) {
                    throw setting.error(setting.key() + ": did you mean the learner '" + meant.get()
                            + "'? To name a group so, also give " + name + ":learner=ID");
                }
            }
            Draft before =
                    groups.getOrDefault(name, learners.contains(name) ? shared.with(learner + "=" + name) : shared);
            groups.put(name, before.with(List.of(setting.under(key))));
        }
        if (groups.isEmpty()) {
            return Map.of("", shared);
        }
        if (!sharedLearnerIsUsed) {
            // A learner that is listed, and has no settings of its own, is a group too.
            shared.get(learner).stream()
                    .flatMap(listed -> ValueList.values(listed).stream())
                    .forEach(each ->
                            groups.putIfAbsent(each.value().toLowerCase(Locale.ROOT), shared.with(List.of(each))));
        }
        return groups;
    }
}
