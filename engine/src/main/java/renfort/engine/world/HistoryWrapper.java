package renfort.engine.world;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.Ability;
import renfort.api.Drawable;
import renfort.api.Ending;
import renfort.api.Environment;
import renfort.api.Factor;
import renfort.api.Feedback;
import renfort.api.Hierarchy;
import renfort.api.InputException;
import renfort.api.LegalActions;
import renfort.api.Model;
import renfort.api.Rng;
import renfort.api.Snapshots;
import renfort.api.Space;
import renfort.api.Stop;
import renfort.api.StoppingRule;
import renfort.api.scene.Scene;
import renfort.api.wrapping.WrappedEnvironment;

/**
 * A world seen with its latest states: the present one's factors, then those of each one before. Before the first
 * step, the past repeats the start. It passes on only the abilities that it implements.
 */
final class HistoryWrapper extends WrappedEnvironment
        implements Snapshots, Model, LegalActions, Drawable, Hierarchy, StoppingRule {

    private final LegalActions legal;
    private final int length;
    private final int states;
    // The number of different pasts.
    private final int pasts;

    HistoryWrapper(Environment world, int length) {
        super(world, Set.of());
        this.length = length;
        legal = world.ability(LegalActions.class).orElse(LegalActions.ALL);
        states = world.space().size();
        BigInteger size = BigInteger.valueOf(states).pow(length);
        if (size.bitLength() >= Integer.SIZE) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "history=%d turns this world's %,d states into %,d, and a space holds at most %,d",
                    length,
                    states,
                    size,
                    Integer.MAX_VALUE));
        }
        pasts = size.intValue() / states;
    }

    /** Maps and features show one state, and would drop the past in silence. */
    @Override
    public <A extends Ability> Optional<A> ability(Class<A> type) {
        return world.ability(type).filter(own -> type.isInstance(this)).map(own -> type.cast(this));
    }

    private <A extends Ability> A wrapped(Class<A> type) {
        return world.ability(type).orElseThrow();
    }

    private int present(int state) {
        return state / pasts;
    }

    private int first(int start) {
        int state = 0;
        for (int age = 0; age < length; age++) {
            state = state * states + start;
        }
        return state;
    }

    private int after(int state, int next) {
        return next * pasts + state / states;
    }

    /** Left alone, a state outside the world's space could pass for one inside this one. */
    private int checked(int state) {
        return Objects.checkIndex(state, states);
    }

    private <T> List<T> everyAge(List<T> present, BiFunction<T, Integer, T> aged) {
        Stream<Integer> ages = IntStream.range(0, length).boxed();
        return ages.flatMap(age -> present.stream().map(each -> aged.apply(each, age)))
                .toList();
    }

    private static String aged(String factor, int age) {
        return age == 0 ? factor : "previous-".repeat(age) + factor;
    }

    @Override
    public Space space() {
        List<Factor> own = world.space().factors();
        return new Space(everyAge(own, (each, age) -> new Factor(aged(each.name(), age), each.size(), each.labels())));
    }

    @Override
    public int reset(Rng random) {
        return first(checked(world.reset(random)));
    }

    @Override
    public int step(int state, int action, Rng random, Feedback feedback) {
        return after(state, checked(world.step(present(state), action, random, feedback)));
    }

    @Override
    public Runnable snapshot() {
        return wrapped(Snapshots.class).snapshot();
    }

    @Override
    public void starts(Starts starts) {
        wrapped(Model.class).starts((chance, start) -> starts.add(chance, first(checked(start))));
    }

    @Override
    public void outcomes(int state, int action, Outcomes outcomes) {
        Outcomes withPast =
                (chance, next, reward, ending) -> outcomes.add(chance, after(state, checked(next)), reward, ending);
        wrapped(Model.class).outcomes(present(state), action, withPast);
    }

    @Override
    public boolean isLegal(int state, int action) {
        return legal.isLegal(present(state), action);
    }

    @Override
    public Scene draw(int state, double progress) {
        return wrapped(Drawable.class).draw(present(state), progress);
    }

    @Override
    public Tempo tempo() {
        return wrapped(Drawable.class).tempo();
    }

    @Override
    public List<Unit> units() {
        return wrapped(Hierarchy.class).units().stream()
                .map(unit -> new Unit(
                        unit.name(), everyAge(unit.sees(), HistoryWrapper::aged), unit.choices(), unit.charges()))
                .toList();
    }

    @Override
    public int lead(int state) {
        return wrapped(Hierarchy.class).lead(present(state));
    }

    @Override
    public int steer(int state, Trained units) {
        int past = state % pasts;
        return wrapped(Hierarchy.class).steer(present(state), new Trained() {
            @Override
            public Decision decide(int now) {
                return units.decide(now * pasts + past);
            }

            @Override
            public boolean wasCharged(int unit, int now, int choice, Ending ending) {
                return units.wasCharged(unit, now * pasts + past, choice, ending);
            }
        });
    }

    @Override
    public Optional<Stop> judge() {
        return wrapped(StoppingRule.class).judge();
    }

    @Override
    public void save(DataOutput out) throws IOException {
        wrapped(StoppingRule.class).save(out);
    }

    @Override
    public void restore(DataInput in) throws IOException {
        wrapped(StoppingRule.class).restore(in);
    }
}
