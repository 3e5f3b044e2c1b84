package renfort.engine.world;

import java.util.List;
import java.util.Optional;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import renfort.api.Ability;
import renfort.api.Drawable;
import renfort.api.Ending;
import renfort.api.Environment;
import renfort.api.Feedback;
import renfort.api.LegalActions;
import renfort.api.Rng;
import renfort.api.Snapshots;
import renfort.api.StoppingRule;
import renfort.api.players.Game;
import renfort.api.players.Players;
import renfort.api.vector.Action;
import renfort.api.vector.Actions;
import renfort.api.vector.Box;
import renfort.api.vector.Visible;

/** An {@link Environment} of several players, as a simulator that shows each mover its view. A copy takes {@link Snapshots}. */
final class StateGame implements Game {
    final Environment world;

    private final Players.OfStates players;
    private final LegalActions legal;
    private final int states;
    private final StateGame original;
    // The original's alone, and made when first needed: a table may have factors too large for any network.
    private @Nullable EnvironmentAdapter senses;
    private int state;
    // In a copy, what puts the world where this game stands. All copies play in the one world, and leave it as they
    // found it.
    private @Nullable Runnable position;

    StateGame(Environment world, Players.OfStates players) {
        this.world = world;
        this.players = players;
        legal = world.ability(LegalActions.class).orElse(LegalActions.ALL);
        states = world.space().size();
        original = this;
    }

    private StateGame(StateGame other) {
        world = other.world;
        players = other.players;
        legal = other.legal;
        states = other.states;
        original = other.original;
        state = other.state;
        position = other.position == null ? snapshot() : other.position;
    }

    @Override
    public Game copy() {
        return new StateGame(this);
    }

    private EnvironmentAdapter senses() {
        if (original.senses == null) {
            original.senses = new EnvironmentAdapter(world);
        }
        return original.senses;
    }

    private Runnable snapshot() {
        return world.ability(Snapshots.class).orElseThrow().snapshot();
    }

    private int here(IntSupplier work) {
        if (position == null) {
            return work.getAsInt();
        }
        Runnable real = snapshot();
        position.run();
        int result = work.getAsInt();
        position = snapshot();
        real.run();
        return result;
    }

    int state() {
        return state;
    }

    void goTo(int at) {
        state = checked(at);
    }

    int view() {
        return checked(players.view(state));
    }

    private int checked(int at) {
        if (at < 0 || at >= states) {
            throw World.outside(at, states);
        }
        return at;
    }

    @Override
    public int mover() {
        return here(() -> players.mover(state));
    }

    @Override
    public boolean isZeroSum() {
        return players.isZeroSum();
    }

    @Override
    public Box observations() {
        return senses().observations();
    }

    @Override
    public Actions actions() {
        return new Actions.Named(world.actions());
    }

    @Override
    public void reset(Rng random) {
        goTo(world.reset(random));
    }

    @Override
    public void step(Action action, Rng random, Feedback feedback) {
        goTo(here(() -> world.step(state, action.index(), random, feedback)));
    }

    @Override
    public void observe(float[] into) {
        here(() -> {
            senses().observe(view(), into);
            return 0;
        });
    }

    @Override
    public boolean isLegal(int action) {
        return legal.isLegal(state, action);
    }

    @Override
    public boolean rulesOutActions() {
        return world.ability(LegalActions.class).isPresent();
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
        if (type == Visible.class) {
            return world.ability(Drawable.class)
                    .map(drawable -> type.cast(EnvironmentAdapter.visible(drawable, this::state)));
        }
        return type == Game.class
                ? world.ability(Snapshots.class).map(any -> type.cast(this))
                : type == StoppingRule.class ? world.ability(type) : Optional.empty();
    }
}
