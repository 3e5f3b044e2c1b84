package renfort.engine.world;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.Ability;
import renfort.api.Drawable;
import renfort.api.Features;
import renfort.api.Hierarchy;
import renfort.api.LegalActions;
import renfort.api.Mapped;
import renfort.api.Model;
import renfort.api.setting.Numbers;
import renfort.api.vector.Actions;
import renfort.api.vector.Box;
import renfort.api.vector.Simulator;
import renfort.engine.catalog.PluginFailure;

/** A world as a batch learner meets it, with what it declares read once. */
public record Observed(Simulator simulator, Box observations, Actions actions) {
    private static final int MOST_RANGES_LISTED = 32;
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

    /** What the observation's numbers are, in a few lines. */
    public List<String> layout() {
        if (simulator instanceof EnvironmentAdapter adapter
                && !adapter.factors().isEmpty()) {
            Stream<String> factors = adapter.factors().stream()
                    .map(factor -> "  " + factor.name() + ": "
                            + (factor.labels().isEmpty()
                                    ? "0 to " + (factor.size() - 1)
                                    : String.join(", ", factor.labels())));
            return Stream.concat(
                            Stream.of(
                                    "The observation has a number for each of these values in turn: 1 if the state has it, else 0."),
                            factors)
                    .toList();
        }
        List<Integer> shape = observations.shape();
        List<String> lines = new ArrayList<>(List.of(
                "The observation is what the world's observe() or features() writes: "
                        + (observations.isBoard()
                                ? shape.get(0) + " planes of " + shape.get(1) + " rows by " + shape.get(2)
                                        + " columns, the column changing fastest."
                                : shape.get(0) + " real numbers."),
                "The manual's page on networks says what they mean in the built-in worlds."));
        if (simulator instanceof ObservationHistory) {
            lines.add("It is a history: the present comes first, and at an episode's start the past repeats it.");
        }
        if (observations.bounds().size() == observations.size() && observations.size() <= MOST_RANGES_LISTED) {
            IntStream.range(0, observations.size())
                    .forEach(at -> lines.add(
                            "  " + at + "  from " + bound(observations.range(at).min()) + " to "
                                    + bound(observations.range(at).max())));
        }
        return lines;
    }

    private static String bound(double number) {
        return Double.isFinite(number) ? Numbers.round(number, 4) : Double.toString(number);
    }

    /** As in {@code [4] -> [left, right]}. A network fits the worlds that have its own. Runs store it, so its form never changes. */
    public String signature() {
        List<String> factors = simulator instanceof EnvironmentAdapter adapter
                ? adapter.factors().stream()
                        .map(factor -> factor.name() + " (" + factor.size() + ")")
                        .toList()
                : List.of();
        return (factors.isEmpty() ? observations.shape() : factors) + " -> "
                + (actions instanceof Actions.Named named ? named.names() : List.of(actions.size()));
    }
}
