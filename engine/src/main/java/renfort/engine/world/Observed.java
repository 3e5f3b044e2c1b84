package renfort.engine.world;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import renfort.api.Ability;
import renfort.api.Drawable;
import renfort.api.Features;
import renfort.api.Hierarchy;
import renfort.api.LegalActions;
import renfort.api.Mapped;
import renfort.api.Model;
import renfort.api.vector.Actions;
import renfort.api.vector.Box;
import renfort.api.vector.Simulator;
import renfort.engine.catalog.PluginFailure;

/** A world as a batch learner meets it, with what it declares read once. */
public record Observed(Simulator simulator, Box observations, Actions actions) {
    private static final List<Class<? extends Ability>> OF_STATES =
            List.of(Model.class, Mapped.class, Features.class, Hierarchy.class, LegalActions.class, Drawable.class);

    static Observed of(Simulator simulator) {
        for (Class<? extends Ability> ability : OF_STATES) {
            if (simulator.ability(ability).isPresent()) {
                throw new PluginFailure.Breach("a Simulator has no numbered states, so it cannot have the ability "
                        + ability.getSimpleName() + "; it has isLegal() for legal actions, and Visible to draw itself");
            }
        }
        return new Observed(
                simulator,
                requireNonNull(simulator.observations(), "observations() returned null"),
                requireNonNull(simulator.actions(), "actions() returned null"));
    }

    /** The adapter, if each of the world's states has one observation. A network then has values by state. */
    public Optional<EnvironmentAdapter> byState() {
        return simulator instanceof EnvironmentAdapter adapter && adapter.observesStatesAlone()
                ? Optional.of(adapter)
                : Optional.empty();
    }

    /** What the observation's numbers are.  */
    public String observationsInWords() {
        List<Integer> shape = observations.shape();
        if (simulator instanceof EnvironmentAdapter adapter
                && !adapter.factors().isEmpty()) {
            return "a 0 or a 1 for each value of " + String.join(", ", adapter.factors());
        }
        return observations.isBoard()
                ? shape.get(0) + " planes of " + shape.get(1) + " rows by " + shape.get(2) + " columns"
                : shape.get(0) + (shape.get(0) == 1 ? " real number" : " real numbers");
    }

    /** As in {@code [4] -> [left, right]}. A network fits the worlds that have its own. Runs store it, so its form never changes. */
    public String signature() {
        List<String> factors = simulator instanceof EnvironmentAdapter adapter ? adapter.factors() : List.of();
        return (factors.isEmpty() ? observations.shape() : factors) + " -> "
                + (actions instanceof Actions.Named named ? named.names() : List.of(actions.size()));
    }
}
