package bench;

import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes a run at each limit that the manual states, and reads it back in another process, in Java's default heap. */
final class Limits {
    private static final int FILE_BYTES = 64 << 20;

    private final Bench bench;

    private Limits(Bench bench) {
        this.bench = bench;
    }

    static void measure(Bench bench) {
        System.out.println("Limits, written and read back");
        var limits = new Limits(bench);
        limits.readBack("100,000 seeds", "env=bandit episodes=1 seed=2147483647 seeds=100000");
        limits.readBack("a budget of 10^15 episodes", "env=gridworld episodes=1e15 steps=3e8 max-steps=1");
        limits.readBack("a table of 64 MB", "env=mdp steps=1e6 grade=false env.file=" + limits.process());
        limits.readBack("a map of 4 million cells", "env=gridworld steps=1e6 env.map=" + limits.map('.'));
        limits.readBack("the same, all walls but one row", "env=gridworld steps=1e6 env.map=" + limits.map('#'));
        limits.readBack("a world of 10,000 corners", "env=khepera steps=1000 env.world=" + limits.arena());
        limits.copy();
        limits.sweep();
    }

    private void readBack(String what, String settings) {
        readBack(what, settings, bench.freshRuns());
    }

    private void readBack(String what, String settings, String runs) {
        long began = System.nanoTime();
        String trained = bench.renfort("train --json " + settings + runs, "");
        boolean same = digests(bench.renfort("show --json" + runs, "")).equals(digests(trained))
                && bench.renfort("export curve" + runs, "").startsWith("seed,")
                && bench.renfort("export policy" + runs, "").lines().count() > 1
                && bench.renfort("reproduce" + runs, "").startsWith("Identical");
        bench.report(same, "%s: %.0f s", what, (double) (System.nanoTime() - began) / 1e9);
    }

    /** A run keeps the values that it started from, which may outgrow any file of a user's. */
    private void copy() {
        String runs = bench.freshRuns();
        String world = "env=vast env.visited=2000000 steps=4e6 max-steps=none --plugins bench/plugins/Vast.java";
        bench.renfort("train " + world + runs, "");
        readBack(
                "starting from the values of 2 million states",
                world + " from=last",
                runs + " --plugins bench/plugins/Vast.java");
    }

    private void sweep() {
        String sweep = "sweep --json env=bandit env.arms=2 episodes=1 keep=none seeds=10" + Sweeps.axis("gamma", 100)
                + Sweeps.axis("learner.alpha", 100) + Sweeps.axis("explorer.epsilon", 10) + bench.freshRuns();
        long began = System.nanoTime();
        String first = bench.renfort(sweep, "");
        String again = bench.renfort(sweep, "");
        bench.report(
                Bench.number(again, "\"skipped\": (\\d+)") == 100_000
                        && digests(again).equals(digests(first)),
                "100,000 combinations and a million trainings: %.0f s",
                (double) (System.nanoTime() - began) / 1e9);
    }

    private static String digests(String json) {
        return Pattern.compile("\"digest\": \"(\\w+)\"")
                .matcher(json)
                .results()
                .map(found -> found.group(1))
                .reduce((all, next) -> Integer.toHexString(all.hashCode()) + next)
                .orElseThrow();
    }

    /** A ring of named states, padded with blank lines to the last byte allowed. */
    private Path process() {
        int states = 1_100_000;
        String rows = IntStream.range(0, states)
                .mapToObj(state ->
                        "place-of-the-ring-" + state + ",on,place-of-the-ring-" + (state + 1) % states + ",1,1\n")
                .collect(Collectors.joining("", "state,action,next_state,probability,reward\n", ""));
        return bench.write("ring.csv", rows + "\n".repeat(FILE_BYTES - rows.length()));
    }

    private Path map(char below) {
        return bench.write(
                "large.txt",
                "S" + ".".repeat(1998) + "G\n" + (String.valueOf(below).repeat(2000) + "\n").repeat(1999));
    }

    private Path arena() {
        return bench.write(
                "round.json",
                IntStream.range(0, 10_000)
                        .mapToDouble(corner -> 2 * Math.PI * corner / 10_000)
                        .mapToObj(
                                angle -> "[" + 5000 * StrictMath.cos(angle) + "," + 5000 * StrictMath.sin(angle) + "]")
                        .collect(Collectors.joining(",", "{\"outline\": [", "]}")));
    }
}
