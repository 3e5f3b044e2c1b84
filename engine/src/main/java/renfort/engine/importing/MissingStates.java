package renfort.engine.importing;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import renfort.api.Model;
import renfort.api.setting.FrozenValues;
import renfort.api.table.Warnings;
import renfort.engine.planning.Mdp;
import renfort.engine.planning.Unsolvable;
import renfort.engine.world.World;

/** Says which states an imported table lacks. A model tells those that matter from walls and endings. */
public final class MissingStates {
    private static final int MOST_STATES = 200_000;

    private MissingStates() {}

    public static List<String> warnings(FrozenValues values, World world, Runnable checkpoint) {
        if (values.rows().size() == values.space().size()) {
            return List.of();
        }
        String count = "The table has " + values.rows().size() + " of the world's "
                + values.space().size() + " states. The others count as all zeros";
        var warnings = new Warnings();
        Mdp mdp = reachable(world, checkpoint).orElse(null);
        if (mdp == null) {
            return List.of(count + ".");
        }
        IntStream missing = IntStream.range(0, mdp.size())
                .map(mdp::state)
                .filter(state -> !values.rows().containsKey(state));
        warnings.name(
                count + ", and these of them can be reached",
                missing.sorted().mapToObj(values.space()::name).toList());
        return warnings.list();
    }

    private static Optional<Mdp> reachable(World world, Runnable checkpoint) {
        return world.ability(Model.class)
                .filter(model -> world.units().isEmpty())
                .flatMap(model -> world.plugin().call("while its model was read", () -> {
                    try {
                        return Optional.of(new Mdp(model, world.problem(), MOST_STATES, checkpoint));
                    } catch (Unsolvable e) {
                        return Optional.empty();
                    }
                }));
    }
}
