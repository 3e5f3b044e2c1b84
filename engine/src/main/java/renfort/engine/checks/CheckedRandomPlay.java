package renfort.engine.checks;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import renfort.api.Ending;
import renfort.api.Feedback;
import renfort.api.Problem;
import renfort.api.Rng;
import renfort.engine.catalog.PluginThread;
import renfort.engine.world.World;

/** Plays an environment at random, one step at a time, and checks each answer. */
final class CheckedRandomPlay {
    /** What a step did, in a form that can be compared. */
    record Outcome(int next, double reward, @Nullable Ending ending) {}

    /** A reset, whose action is -1, or a step. */
    record Move(int state, int action, Outcome outcome, List<Double> measures, boolean cut) {}

    final World world;
    final Rng random;
    final Rng choices;
    private final long timeLimit;
    private int state;
    private long length;
    private boolean over = true;

    CheckedRandomPlay(World world, long seed, long timeLimit) {
        this.world = world;
        this.timeLimit = timeLimit;
        random = new Rng(Rng.derive(seed, 0));
        choices = new Rng(Rng.derive(seed, 1));
    }

    boolean isBetweenEpisodes() {
        return over;
    }

    int state() {
        return state;
    }

    /** Plays the next step, or starts an episode if none is under way. */
    Move play() {
        PluginThread.progress();
        Move move = over ? reset() : step(state, anyAction(state), random);
        length = over ? 0 : length + 1;
        state = move.outcome.next;
        over = move.outcome.ending != null || move.cut || length == timeLimit;
        return move;
    }

    private Move reset() {
        int first = inRange(world.environment().reset(random), () -> "reset()");
        return new Move(0, -1, new Outcome(first, 0, null), List.of(), false);
    }

    /** Calls the environment without moving this player. */
    Move step(int from, int action, Rng source) {
        var answer = new Answer(world.measures().size());
        int next = inRange(world.environment().step(from, action, source, answer), () -> "step() from " + name(from));
        Findings.require(
                Double.isFinite(answer.reward),
                () -> "step() from " + name(from) + " paid " + answer.reward + ". Look for a division by zero.");
        return new Move(
                from,
                action,
                new Outcome(next, answer.reward, answer.ending),
                Arrays.stream(answer.measures).boxed().toList(),
                answer.cut);
    }

    int[] legalActions(int in) {
        Problem problem = world.problem();
        return IntStream.range(0, problem.actionCount())
                .filter(action -> problem.legal().isLegal(in, action))
                .toArray();
    }

    int anyAction(int in) {
        int[] legal = legalActions(in);
        Findings.require(
                legal.length > 0,
                () -> name(in)
                        + " has no legal action, yet the episode goes on. End it with feedback.end(), or allow an action.");
        return legal[choices.nextInt(legal.length)];
    }

    String name(int of) {
        return "state " + world.problem().space().name(of);
    }

    private int inRange(int answer, Supplier<String> call) {
        int size = world.problem().space().size();
        Findings.require(
                answer >= 0 && answer < size,
                () -> call.get() + " returned " + answer + ", outside the space of 0 to " + (size - 1)
                        + ". Look for an edge that is not guarded, or a factor that is too small.");
        return answer;
    }

    private static final class Answer implements Feedback {
        final double[] measures;
        double reward;

        @Nullable
        Ending ending;

        boolean cut;

        Answer(int measureCount) {
            measures = new double[measureCount];
        }

        @Override
        public void reward(double amount) {
            reward += amount;
        }

        @Override
        public void end(Ending how) {
            ending = how;
        }

        @Override
        public void cut() {
            cut = true;
        }

        /** A model tells of rewards alone. */
        @Override
        public void shape(double amount) {}

        @Override
        public void measure(int index, double amount) {
            measures[index] += amount;
        }
    }
}
