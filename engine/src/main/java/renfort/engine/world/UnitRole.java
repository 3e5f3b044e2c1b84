package renfort.engine.world;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import renfort.api.Ending;
import renfort.api.Factor;
import renfort.api.Hierarchy;
import renfort.api.LegalActions;
import renfort.api.Problem;
import renfort.api.Space;
import renfort.api.setting.Spelling;
import renfort.engine.catalog.PluginFailure;

/** A unit of a hierarchy, with its names turned into indexes. */
public final class UnitRole {
    public final Hierarchy.Unit unit;
    // For each choice, the action that it plays, or the complement of the unit that it calls.
    public final int[] targets;
    private final Problem problem;
    private final int[] strides;
    private final int[] sizes;
    // Each step asks several times about one state, and dividing is slow.
    private int lastState;
    private int lastView;

    UnitRole(Hierarchy.Unit unit, List<String> unitNames, Problem world) {
        this.unit = unit;
        List<Factor> all = world.space().factors();
        List<String> factorNames = all.stream().map(Factor::name).toList();
        int[] seen = indexes(unit.sees(), factorNames, "factor");
        sizes = Arrays.stream(seen).map(factor -> all.get(factor).size()).toArray();
        strides = Arrays.stream(seen)
                .map(factor ->
                        all.stream().skip(factor + 1L).mapToInt(Factor::size).reduce(1, (a, b) -> a * b))
                .toArray();
        List<String> choosable =
                Stream.concat(world.actions().stream(), unitNames.stream()).toList();
        targets = Arrays.stream(indexes(unit.choices(), choosable, "action or unit"))
                .map(index -> index < world.actionCount() ? index : ~(index - world.actionCount()))
                .toArray();
        unit.charges().forEach(charge -> indexes(charge.spared(), unit.choices(), "choice"));
        problem = new Problem(
                new Space(Arrays.stream(seen).mapToObj(all::get).toList()),
                unit.choices(),
                LegalActions.ALL,
                world.ties());
    }

    public String name() {
        return unit.name();
    }

    /** What this unit's learner and explorer know. */
    public Problem problem() {
        return problem;
    }

    /** The endings that it answers for. */
    public List<Ending> endings() {
        return unit.charges().stream().map(Hierarchy.Charge::ending).toList();
    }

    /** What it sees of a state of the world. */
    public int view(int state) {
        if (state != lastState) {
            lastState = state;
            lastView = 0;
            for (int i = 0; i < sizes.length; i++) {
                lastView = lastView * sizes[i] + state / strides[i] % sizes[i];
            }
        }
        return lastView;
    }

    /** The index of its charge for an ending, or -1. */
    public int charge(Ending ending) {
        for (int i = 0; i < unit.charges().size(); i++) {
            if (unit.charges().get(i).ending().equals(ending)) {
                return i;
            }
        }
        return -1;
    }

    private int[] indexes(List<String> names, List<String> known, String what) {
        for (String name : names) {
            if (!known.contains(name)) {
                throw new PluginFailure.Breach("its unit " + name() + " names an "
                        + Spelling.unknown(what, name, known).getMessage());
            }
        }
        return names.stream().mapToInt(known::indexOf).toArray();
    }
}
