package renfort.wrappers;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.*;
import renfort.api.players.Players;
import renfort.api.scene.Scene;
import renfort.api.setting.Numbers;
import renfort.api.setting.Range;
import renfort.api.vector.Actions;
import renfort.api.vector.Simulator;
import renfort.api.vector.Visible;

/** A simulator whose state is the bin of each number that it observes, and which actions are legal, since bins could not tell. */
final class BinnedWorld implements Environment, LegalActions, Drawable, Players.OfStates {
    private final Simulator world;
    private final List<Bins> bins;
    private final int levels;
    // Empty where actions are named.
    private final List<Range> realActions;
    private final List<String> actions;
    private final boolean showsLegal;
    private final float[] observed;
    private final HeldAction played;

    BinnedWorld(Simulator world, List<Bins> bins, int levels, boolean showsLegal) {
        this.world = world;
        this.bins = bins;
        this.levels = levels;
        this.showsLegal = showsLegal;
        observed = new float[bins.size()];
        played = new HeldAction(world.actions());
        realActions = world.actions() instanceof Actions.Real real
                ? IntStream.range(0, real.size()).mapToObj(real.box()::range).toList()
                : List.of();
        actions = world.actions() instanceof Actions.Named named
                ? named.names()
                : IntStream.range(0, (int) StrictMath.pow(levels, realActions.size()))
                        .mapToObj(this::name)
                        .toList();
    }

    private String name(int action) {
        choose(action);
        return Arrays.stream(played.numbers)
                .mapToObj(number -> Numbers.round(number, 6))
                .collect(Collectors.joining("/"));
    }

    /** A real action's levels are the digits of its index, and include both ends of each range. */
    private void choose(int action) {
        played.index = action;
        int rest = action;
        for (int at = realActions.size() - 1; at >= 0; at--) {
            Range range = realActions.get(at);
            played.numbers[at] =
                    Math.min(range.max(), range.min() + (range.max() - range.min()) * (rest % levels) / (levels - 1));
            rest /= levels;
        }
    }

    @Override
    public Space space() {
        Stream<Factor> numbers =
                IntStream.range(0, bins.size()).mapToObj(at -> bins.get(at).factor("x" + at));
        Stream<Factor> flags =
                actions.stream().filter(any -> showsLegal).map(action -> Factor.labelled("may-" + action, "no", "yes"));
        return new Space(Stream.concat(numbers, flags).toList());
    }

    @Override
    public List<String> actions() {
        return actions;
    }

    @Override
    public int reset(Rng random) {
        world.reset(random);
        return state();
    }

    @Override
    public int step(int state, int action, Rng random, Feedback feedback) {
        choose(action);
        world.step(played, random, feedback);
        return state();
    }

    private int state() {
        Arrays.fill(observed, 0);
        world.observe(observed);
        int state = 0;
        for (int at = 0; at < observed.length; at++) {
            if (!Float.isFinite(observed[at])) {
                throw new InputException("the number at index " + at + " of its observation is " + observed[at]);
            }
            state = state * bins.get(at).count() + bins.get(at).of(observed[at]);
        }
        for (int action = 0; showsLegal && action < actions.size(); action++) {
            state = 2 * state + (world.isLegal(action) ? 1 : 0);
        }
        return state;
    }

    @Override
    public boolean isLegal(int state, int action) {
        return ((state >> (actions.size() - 1 - action)) & 1) == 1;
    }

    @Override
    public int mover(int state) {
        return world.ability(Players.OfNumbers.class).orElseThrow().mover();
    }

    @Override
    public boolean isZeroSum() {
        return world.ability(Players.OfNumbers.class).orElseThrow().isZeroSum();
    }

    @Override
    public Scene draw(int state, double progress) {
        return world.ability(Visible.class).orElseThrow().draw(progress);
    }

    @Override
    public Tempo tempo() {
        Tempo own = world.ability(Visible.class).orElseThrow().tempo();
        // The middle action is the nearest to leaving a real one alone.
        return realActions.isEmpty()
                ? own
                : new Tempo(own.stepsPerSecond(), own.framesPerStep(), OptionalInt.of(actions.size() / 2));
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
        if (type == StoppingRule.class) {
            return world.ability(type);
        }
        boolean has = (type == LegalActions.class && showsLegal)
                || (type == Players.OfStates.class
                        && world.ability(Players.OfNumbers.class).isPresent())
                || (type == Drawable.class && world.ability(Visible.class).isPresent());
        return has ? Optional.of(type.cast(this)) : Optional.empty();
    }
}
