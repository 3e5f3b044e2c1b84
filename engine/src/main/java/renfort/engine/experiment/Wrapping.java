package renfort.engine.experiment;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import renfort.api.InputException;
import renfort.api.setting.Spelling;
import renfort.api.wrapping.WrapperProvider;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Plugin;

/** Reads the setting {@code wrap}. */
final class Wrapping {
    private Wrapping() {}

    /** The wrappers that a draft names, from the innermost out. */
    static List<Plugin> of(Draft draft, Catalog catalog) {
        Setting setting = draft.get(RunSettings.WRAP.name()).orElse(null);
        if (setting == null || setting.value().strip().equalsIgnoreCase(RunSettings.WRAP.defaultText())) {
            return List.of();
        }
        List<Plugin> wrappers = new ArrayList<>();
        for (String id : setting.value().split("[+,]", -1)) {
            if (id.strip().equalsIgnoreCase(RunSettings.HISTORY.name())) {
                throw setting.error(
                        "wrap: a history is a setting of its own, as in history=2, and goes around every wrapper");
            }
            try {
                wrappers.add(catalog.get(Kind.WRAPPER, id));
            } catch (InputException e) {
                throw e.at(setting.place());
            }
        }
        if (Set.copyOf(wrappers).size() < wrappers.size()) {
            throw setting.error("wrap: " + setting.value() + " names one wrapper twice");
        }
        return wrappers;
    }

    /** As a run records them. */
    static String text(List<Plugin> wrappers) {
        return wrappers.isEmpty()
                ? RunSettings.WRAP.defaultText()
                : wrappers.stream().map(Plugin::id).collect(Collectors.joining("+"));
    }

    /** Whether one of them makes states of real numbers. */
    static boolean numbersStates(List<Plugin> wrappers) {
        return wrappers.stream().anyMatch(wrapper -> wrapper.provider() instanceof WrapperProvider.Numbering);
    }

    /** The refusal of a key such as {@code wrap.sticky.chance} that none of the wrappers in force has. */
    static InputException unknown(String key, List<Plugin> wrappers, Catalog catalog) {
        String id = key.split("\\.", -1)[1];
        if (catalog.of(Kind.WRAPPER).stream()
                .anyMatch(plugin -> plugin.id().equals(id) && !wrappers.contains(plugin))) {
            return new InputException(key + " needs its wrapper: add " + RunSettings.WRAP.name() + "="
                    + (wrappers.isEmpty() ? "" : text(wrappers) + "+") + id);
        }
        return Spelling.unknown(
                "setting",
                key,
                catalog.of(Kind.WRAPPER).stream()
                        .flatMap(plugin -> plugin.usualSlot().keys(plugin).stream())
                        .toList());
    }
}
