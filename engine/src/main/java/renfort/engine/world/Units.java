package renfort.engine.world;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.Factor;
import renfort.api.Hierarchy;
import renfort.api.LegalActions;
import renfort.api.Problem;
import renfort.api.Space;
import renfort.api.kit.QTable;
import renfort.api.setting.FrozenValues;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.PluginFailure;

/**
 * A world's hierarchy, checked. All its units' values fit one table, whose states name a unit and what it sees, and
 * whose actions are their choices.
 */
public final class Units {
    private static final String UNSEEN = "any";

    public final Hierarchy hierarchy;
    public final Problem world;
    private final Plugin plugin;
    private final List<UnitRole> roles;
    private final Problem tabled;

    Units(Plugin plugin, Hierarchy hierarchy, Problem world) {
        this.plugin = plugin;
        this.hierarchy = hierarchy;
        this.world = world;
        List<Hierarchy.Unit> units = hierarchy.units();
        List<String> names = units.stream().map(Hierarchy.Unit::name).toList();
        List<String> choices =
                Stream.concat(world.actions().stream(), names.stream()).toList();
        if (units.isEmpty() || Set.copyOf(choices).size() < choices.size()) {
            throw new PluginFailure.Breach("a hierarchy needs units, named unlike each other and unlike the actions");
        } else if (!world.legal().equals(LegalActions.ALL)) {
            throw new PluginFailure.Breach("a world cannot have both a Hierarchy and LegalActions");
        }
        roles = units.stream().map(unit -> new UnitRole(unit, names, world)).toList();
        roles.forEach(role -> checkCalls(role, 1));
        Stream<Factor> seen = world.space().factors().stream()
                .filter(factor -> units.stream().anyMatch(unit -> unit.sees().contains(factor.name())))
                .map(factor -> units.stream().allMatch(unit -> unit.sees().contains(factor.name()))
                        ? factor
                        : orUnseen(factor));
        List<String> ordered = byPreference(units);
        var space = new Space(Stream.concat(Stream.of(new Factor("unit", names.size(), names)), seen)
                .toList());
        tabled = new Problem(
                space,
                ordered,
                (state, action) -> units.get(space.value(state, 0)).choices().contains(ordered.get(action)),
                world.ties());
    }

    public List<UnitRole> roles() {
        return roles;
    }

    /** The unit in command. */
    public int lead(int state) {
        int lead = hierarchy.lead(state);
        if (lead < 0 || lead >= roles.size()) {
            throw PluginFailure.of(
                    plugin,
                    "in state " + world.space().name(state),
                    new PluginFailure.Breach(
                            "lead() returned " + lead + ", but its units are 0 to " + (roles.size() - 1)));
        }
        return lead;
    }

    /** The states and actions of the one table. */
    public Problem tabled() {
        return tabled;
    }

    /** The state of that table for what a unit sees. */
    public int tabledState(int unit, int view) {
        UnitRole role = roles.get(unit);
        List<Factor> factors = tabled.space().factors();
        int[] values = new int[factors.size()];
        values[0] = unit;
        for (int i = 1; i < values.length; i++) {
            int own = role.unit.sees().indexOf(factors.get(i).name());
            values[i] =
                    own < 0 ? factors.get(i).size() - 1 : role.problem().space().value(view, own);
        }
        return tabled.space().state(values);
    }

    /** One unit's share of a table of them all, and other values where that has none. */
    public QTable.Initial share(FrozenValues start, UnitRole role, QTable.Initial otherwise) {
        QTable.Initial all = start.over(tabled, (state, action) -> Double.NaN);
        return (view, choice) -> {
            double value = all.at(
                    tabledState(roles.indexOf(role), view),
                    tabled.actions().indexOf(role.unit.choices().get(choice)));
            return Double.isNaN(value) ? otherwise.at(view, choice) : value;
        };
    }

    /** What a unit sees in a state of that table; -1 if the state is not one of its own. */
    public int view(int unit, int tabledState) {
        List<String> names = tabled.space().factors().stream().map(Factor::name).toList();
        int view = 0;
        for (Factor seen : roles.get(unit).problem().space().factors()) {
            view = view * seen.size()
                    + Math.min(seen.size() - 1, tabled.space().value(tabledState, names.indexOf(seen.name())));
        }
        return tabledState(unit, view) == tabledState ? view : -1;
    }

    /** In an order that follows each unit's own where it can, so that a printed policy lists first what is played. */
    private static List<String> byPreference(List<Hierarchy.Unit> units) {
        Map<String, Double> places = units.stream()
                .flatMap(unit -> unit.choices().stream()
                        .map(choice -> Map.entry(choice, unit.choices().indexOf(choice))))
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, LinkedHashMap::new, Collectors.averagingInt(Map.Entry::getValue)));
        return places.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .toList();
    }

    private void checkCalls(UnitRole role, int depth) {
        if (depth > roles.size()) {
            throw new PluginFailure.Breach("its units call each other in a circle, through " + role.name());
        }
        Arrays.stream(role.targets)
                .filter(target -> target < 0)
                .forEach(target -> checkCalls(roles.get(~target), depth + 1));
    }

    private static Factor orUnseen(Factor factor) {
        List<String> labels =
                IntStream.range(0, factor.size()).mapToObj(factor::label).toList();
        String unseen = labels.contains(UNSEEN) ? "(" + UNSEEN + ")" : UNSEEN;
        return new Factor(
                factor.name(),
                factor.size() + 1,
                Stream.concat(labels.stream(), Stream.of(unseen)).toList());
    }
}
