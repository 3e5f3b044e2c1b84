package renfort.engine.tabular;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import renfort.api.Ending;
import renfort.api.Environment;
import renfort.api.Feedback;
import renfort.api.Rng;
import renfort.api.Transition;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.play.EpisodeTotals;
import renfort.engine.play.Evaluator;
import renfort.engine.training.Clock;
import renfort.engine.world.World;

/** Plays an environment for training and evaluation alike: it applies the time limit and checks every answer. */
final class Episode implements Feedback, Transition, EpisodeTotals {
    private final Environment environment;
    private final World world;
    private final Rng random;
    private final Clock.ScheduledRate discount;
    private final long timeLimit;
    private final int stateCount;
    private final double[] measures;

    private int state;
    private int action;
    private double reward;
    private double shaping;
    private int next;
    private @Nullable Ending ending;
    // By an ending, or by a limit of the world's own.
    private boolean stopped;
    private double total;
    private long length;
    // 0 until the first reward, then the largest finite number: one test a step notices both that reward and an
    // overflow.
    private double usualTotal;

    Episode(World world, Rng random, Clock.ScheduledRate discount, long timeLimit) {
        environment = world.environment();
        this.world = world;
        this.random = random;
        this.discount = discount;
        this.timeLimit = timeLimit;
        stateCount = world.problem().space().size();
        measures = new double[world.measures().size()];
    }

    /** For play that trains nothing, whose discount stays at its first value. */
    static Episode unlearned(Experiment experiment, World world, Rng random) {
        Clock.ScheduledRate gamma = new Clock()
                .follow(experiment.get(RunSettings.GAMMA), world.problem().space(), 1);
        return new Episode(world, random, gamma, Evaluator.timeLimit(experiment));
    }

    void begin() {
        clear();
        arrive(environment.reset(random));
    }

    /** Begins where the world already is. */
    void goOn(int at) {
        clear();
        arrive(at);
    }

    private void clear() {
        ending = null;
        stopped = false;
        total = 0;
        length = 0;
        Arrays.fill(measures, 0);
    }

    void take(int chosen) {
        state = next;
        action = chosen;
        reward = 0;
        shaping = 0;
        arrive(environment.step(state, chosen, random, this));
        total += reward;
        if (!(Math.abs(total) <= usualTotal)) {
            meetUnusualTotal();
        }
        length++;
    }

    private void meetUnusualTotal() {
        if (!Double.isFinite(total)) {
            throw new PluginFailure.Breach(
                    Double.isFinite(reward) ? "its rewards add up to " + total : "it paid the reward " + reward);
        }
        usualTotal = Double.MAX_VALUE;
    }

    @Override
    public boolean isOver() {
        return stopped || length == timeLimit;
    }

    boolean stopped() {
        return stopped;
    }

    @Override
    public double total() {
        return total;
    }

    long timeLimit() {
        return timeLimit;
    }

    @Override
    public long length() {
        return length;
    }

    @Override
    public double measured(int index) {
        return measures[index];
    }

    /** Whether any reward so far, in any episode, was not 0. */
    boolean rewarded() {
        return usualTotal > 0;
    }

    /**
     * Blames a plugin for a failure, unless the real cause is a state without a legal action. Such a state trips the
     * learner or the explorer at once, so looking for it only now spares every step the search.
     */
    PluginFailure blame(Plugin acting, String when, Throwable cause) {
        IntStream actions = IntStream.range(0, world.problem().actionCount());
        boolean deadEnd = !acting.equals(world.plugin())
                && ending == null
                && world.plugin().call(when, () -> actions.noneMatch(each -> world.allows(next, each)));
        return deadEnd ? PluginFailure.of(world.plugin(), when, deadEnd()) : PluginFailure.of(acting, when, cause);
    }

    PluginFailure.Breach deadEnd() {
        return new PluginFailure.Breach(
                "state " + world.problem().space().name(next) + " has no legal action, yet the episode goes on");
    }

    PluginFailure.Breach illegal(int chosen) {
        return new PluginFailure.Breach("it chose action " + chosen + ", which is not legal in state "
                + world.problem().space().name(next));
    }

    private void arrive(int at) {
        if (at < 0 || at >= stateCount) {
            throw World.outside(at, stateCount);
        }
        next = at;
    }

    @Override
    public void reward(double amount) {
        reward += amount;
    }

    @Override
    public double reward() {
        return reward + shaping;
    }

    @Override
    public void shape(double amount) {
        shaping += amount;
        if (!Double.isFinite(shaping)) {
            throw new PluginFailure.Breach("it shaped the reward by " + shaping);
        }
        if (amount != 0) {
            usualTotal = Double.MAX_VALUE;
        }
    }

    @Override
    public void cut() {
        stopped = true;
    }

    @Override
    public void end(Ending how) {
        ending = requireNonNull(how, "end() needs an ending");
        stopped = true;
    }

    @Override
    public void measure(int index, double amount) {
        if (!Double.isFinite(amount)) {
            throw new PluginFailure.Breach("it measured " + amount);
        }
        measures[index] += amount;
    }

    @Override
    public int state() {
        return state;
    }

    @Override
    public int action() {
        return action;
    }

    @Override
    public int next() {
        return next;
    }

    @Override
    public double gamma() {
        return discount.now();
    }

    @Override
    public @Nullable Ending ending() {
        return ending;
    }
}
