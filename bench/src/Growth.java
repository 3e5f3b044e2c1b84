package bench;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/** Ten times the work should take about ten times the time and the memory, or less. */
final class Growth {
    /** Above 10, since a table that outgrows the processor's caches is slower to reach. */
    private static final double MOST = 15;

    private static final Pattern LEFT_AFTER_COLLECTION = Pattern.compile("->(\\d+)M");

    private record Cost(double seconds, double megabytes) {}

    private Growth() {}

    static void measure(Bench bench) {
        System.out.println(
                "Growth: the whole command's time, and the most heap left after a collection, at 1 and 10 times the size");
        compare(
                bench,
                "states, from 100,000",
                times -> "train env=vast --plugins bench/plugins/Vast.java steps=" + times + "e6 env.visited=" + times
                        + "e5");
        compare(
                bench,
                "steps, from 30 million",
                times -> "train env=gridworld env.map=lake8x8 steps=" + 3 * times + "e7");
        compare(
                bench,
                "seeds, from 500",
                times -> "train env=gridworld episodes=100 explorer.epsilon=0.1 seeds=" + 500 * times);
        compare(
                bench,
                "runs, from 500",
                times -> "sweep env=gridworld episodes=20 max-steps=100" + Sweeps.axis("learner.alpha", 50)
                        + Sweeps.axis("gamma", 10 * times));
        compare(bench, "ppo's steps, from 100,000", times -> "train env=pendulum steps=" + times + "e5");
        compare(bench, "its copies, from 32", times -> "train env=pendulum steps=" + times + "e5 copies=" + 32 * times);
        compare(bench, "its seeds, from 2", times -> "train env=pendulum steps=5e4 seeds=" + 2 * times);
        compare(
                bench,
                "self-play, from 4 million",
                times -> "train env=tic-tac-toe env.opponent=self steps=" + 4 * times + "e6");
        compare(bench, "alpha-zero, from 2,000", times -> "train env=go learner.thinking=2 steps=" + 2000 * times);
        compare(
                bench,
                "a C world, from 100,000",
                times -> "train env=ring --plugins bench/plugins/ring.c steps=" + times + "e5");
        List<Path> logs = List.of(bench.write("small.csv", log(100_000)), bench.write("large.csv", log(1_000_000)));
        compare(bench, "a log, from 100,000 rows", times -> "advise gamma=0.95 " + logs.get(times / 10));
    }

    /** A random walk among 10,000 cells, as pandas would save it. */
    private static String log(int rows) {
        var random = new Random(0);
        var log = new StringBuilder(",episode,state,action,reward,next_state,terminated,truncated\n");
        int[] moves = {1, 100, 9999, 9900};
        int state = 0;
        for (int row = 0; row < rows; row++) {
            int action = random.nextInt(moves.length);
            int next = (state + moves[action]) % 10_000;
            boolean last = row % 50 == 49;
            boolean ended = last && random.nextBoolean();
            log.append(row + "," + row / 50 + "," + state + "," + action + "," + random.nextGaussian() + "," + next
                    + "," + ended + "," + (last && !ended) + "\n");
            state = last ? random.nextInt(10_000) : next;
        }
        return log.toString();
    }

    private static void compare(Bench bench, String what, IntFunction<String> command) {
        Cost small = cost(bench, command.apply(1));
        Cost large = cost(bench, command.apply(10));
        bench.report(
                large.seconds <= MOST * small.seconds && large.megabytes <= MOST * small.megabytes,
                "%-24s %.1f to %.1f s, %.0f to %.0f MB",
                what,
                small.seconds,
                large.seconds,
                small.megabytes,
                large.megabytes);
    }

    /** A small young generation makes collections frequent enough to show the peak. */
    private static Cost cost(Bench bench, String command) {
        long began = System.nanoTime();
        String log = bench.renfort(command + bench.freshRuns(), "-Xmn8m -Xlog:gc");
        return new Cost(
                (double) (System.nanoTime() - began) / 1e9,
                LEFT_AFTER_COLLECTION
                        .matcher(log)
                        .results()
                        .mapToDouble(found -> Double.parseDouble(found.group(1)))
                        .max()
                        .orElseThrow());
    }
}
