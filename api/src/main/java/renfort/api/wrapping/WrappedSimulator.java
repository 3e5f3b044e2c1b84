package renfort.api.wrapping;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import renfort.api.Ability;
import renfort.api.Ending;
import renfort.api.Feedback;
import renfort.api.Rng;
import renfort.api.StoppingRule;
import renfort.api.vector.Action;
import renfort.api.vector.Actions;
import renfort.api.vector.Box;
import renfort.api.vector.Simulator;
import renfort.api.vector.Visible;

/** A simulator that is another, except for what you override. */
public abstract class WrappedSimulator implements Simulator {
    /** The abilities that speak of neither observations nor actions. */
    public static final Set<Class<? extends Ability>> SAME_SCENE = Set.of(Visible.class, StoppingRule.class);

    protected final Simulator world;
    private final Set<Class<? extends Ability>> passed;

    /** It has the abilities that it implements, and those among {@code passed} that the world has. */
    protected WrappedSimulator(Simulator world, Set<Class<? extends Ability>> passed) {
        this.world = world;
        this.passed = passed;
    }

    @Override
    public Box observations() {
        return world.observations();
    }

    @Override
    public Actions actions() {
        return world.actions();
    }

    @Override
    public void reset(Rng random) {
        world.reset(random);
    }

    @Override
    public void step(Action action, Rng random, Feedback feedback) {
        world.step(action, random, feedback);
    }

    @Override
    public void observe(float[] into) {
        world.observe(into);
    }

    @Override
    public boolean isLegal(int action) {
        return world.isLegal(action);
    }

    /** Also if the wrapper itself overrides {@link #isLegal}. */
    @Override
    public boolean rulesOutActions() {
        return world.rulesOutActions()
                || Stream.of(getClass().getMethods())
                        .anyMatch(method -> method.getName().equals("isLegal")
                                && method.getDeclaringClass() != WrappedSimulator.class);
    }

    @Override
    public List<Ending> endings() {
        return world.endings();
    }

    @Override
    public List<String> measures() {
        return world.measures();
    }

    @Override
    public List<String> warnings() {
        return world.warnings();
    }

    @Override
    public <A extends Ability> Optional<A> ability(Class<A> type) {
        return Simulator.super.ability(type).or(() -> passed.contains(type) ? world.ability(type) : Optional.empty());
    }
}
