package renfort.api.wrapping;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import renfort.api.Ability;
import renfort.api.Drawable;
import renfort.api.Ending;
import renfort.api.Environment;
import renfort.api.Features;
import renfort.api.Feedback;
import renfort.api.Hierarchy;
import renfort.api.LegalActions;
import renfort.api.Mapped;
import renfort.api.Rng;
import renfort.api.Space;
import renfort.api.StoppingRule;
import renfort.api.vector.Senses;

/** An environment that is another, except for what you override. */
public abstract class WrappedEnvironment implements Environment {
    /** The abilities that hold under any wrapper that leaves states and actions as they are. */
    public static final Set<Class<? extends Ability>> SAME_STATES = Set.of(
            LegalActions.class,
            Drawable.class,
            Mapped.class,
            Features.class,
            Senses.class,
            Hierarchy.class,
            StoppingRule.class);

    protected final Environment world;
    private final Set<Class<? extends Ability>> passed;

    /** It has the abilities that it implements, and those among {@code passed} that the world has. */
    protected WrappedEnvironment(Environment world, Set<Class<? extends Ability>> passed) {
        this.world = world;
        this.passed = passed;
    }

    @Override
    public Space space() {
        return world.space();
    }

    @Override
    public List<String> actions() {
        return world.actions();
    }

    @Override
    public int reset(Rng random) {
        return world.reset(random);
    }

    @Override
    public int step(int state, int action, Rng random, Feedback feedback) {
        return world.step(state, action, random, feedback);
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
    public void checkTrainable() {
        world.checkTrainable();
    }

    @Override
    public List<String> warnings() {
        return world.warnings();
    }

    @Override
    public <A extends Ability> Optional<A> ability(Class<A> type) {
        return Environment.super.ability(type).or(() -> passed.contains(type) ? world.ability(type) : Optional.empty());
    }
}
