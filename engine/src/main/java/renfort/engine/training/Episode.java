package renfort.engine.training;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import renfort.api.Ending;
import renfort.api.Environment;
import renfort.api.Feedback;
import renfort.api.Problem;
import renfort.api.Rate;
import renfort.api.Rng;
import renfort.api.Transition;
import renfort.engine.catalog.PluginFailure;

/** Plays an environment for training and evaluation alike: it applies the time limit and checks every answer. */
final class Episode implements Feedback, Transition {
    private final Environment environment;
    private final Problem problem;
    private final Rng random;
    private final Rate discount;
    private final long timeLimit;
    private final int stateCount;
    private final boolean restricted;
    private final double[] measures;

    private int state;
    private int action;
    private double reward;
    private int next;
    private @Nullable Ending ending;
    private double total;
    private long length;
    private boolean rewarded;

    Episode(World world, Rng random, Rate discount, long timeLimit) {
        environment = world.environment();
        problem = world.problem();
        this.random = random;
        this.discount = discount;
        this.timeLimit = timeLimit;
        stateCount = problem.space().size();
        restricted = problem.restricted();
        measures = new double[world.measures().size()];
    }

    void begin() {
        ending = null;
        total = 0;
        length = 0;
        Arrays.fill(measures, 0);
        arrive(environment.reset(random));
    }

    void take(int chosen) {
        state = next;
        action = chosen;
        reward = 0;
        arrive(environment.step(state, chosen, random, this));
        total += reward;
        if (!Double.isFinite(total)) {
            throw new PluginFailure.Breach(
                    Double.isFinite(reward) ? "its rewards add up to " + total : "it paid the reward " + reward);
        }
        length++;
    }

    boolean isOver() {
        return ending != null || length == timeLimit;
    }

    /** The name of the ending, or of the time limit. */
    String endingName() {
        return ending == null ? Ending.TIME_LIMIT : ending.name();
    }

    double total() {
        return total;
    }

    long length() {
        return length;
    }

    double measured(int index) {
        return measures[index];
    }

    /** Whether any reward so far, in any episode, was not 0. */
    boolean rewarded() {
        return rewarded;
    }

    private void arrive(int at) {
        if (at < 0 || at >= stateCount) {
            throw new PluginFailure.Breach(
                    "it returned the state " + at + ", outside its space of 0 to " + (stateCount - 1));
        }
        next = at;
        if (restricted && ending == null) {
            checkLegalAction();
        }
    }

    private void checkLegalAction() {
        for (int candidate = 0; candidate < problem.actionCount(); candidate++) {
            if (problem.legal().isLegal(next, candidate)) {
                return;
            }
        }
        throw new PluginFailure.Breach(
                "state " + problem.space().name(next) + " has no legal action, yet the episode goes on");
    }

    @Override
    public void reward(double amount) {
        reward += amount;
        if (!rewarded && amount != 0) {
            rewarded = true;
        }
    }

    @Override
    public double reward() {
        return reward;
    }

    @Override
    public void end(Ending how) {
        ending = requireNonNull(how, "end() needs an ending");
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
        return discount.peek(0);
    }

    @Override
    public @Nullable Ending ending() {
        return ending;
    }
}
