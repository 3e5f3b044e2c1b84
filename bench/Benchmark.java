package bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Formatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs each program in a fresh process, turn about, and exits with 1 if a target is missed. Start it with bench/run. */
public final class Benchmark {
    private static final int ROUNDS = 5;
    private static final long STEPS = 100_000_000;
    private static final double LEAST_RATIO = 0.5;
    private static final double LEAST_LIVE_RATIO = 0.8;
    private static final double MOST_BYTES_PER_STEP = 0.1;
    private static final String SAME_AS_C = "learner=q-learning learner.alpha=0.1 explorer.epsilon=0.1 gamma=0.99";

    private record Task(String map, String tables, int maxSteps) {
        String settings(long steps) {
            return "env=gridworld env.map=" + map + " max-steps=" + maxSteps + " steps=" + steps + " " + SAME_AS_C;
        }
    }

    private static final List<Task> TASKS = List.of(
            new Task("cliff", "cliffwalking-plain", 10_000), new Task("lake8x8", "frozenlake-8x8-slippery", 200));

    private final Path work;
    private boolean missed;

    private Benchmark(Path work) {
        this.work = work;
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        var benchmark = new Benchmark(Path.of(arguments[0]));
        System.out.println("Millions of steps a second: median (lowest to highest) of " + ROUNDS + " runs");
        for (Task task : TASKS) {
            benchmark.speed(task);
        }
        for (Task task : TASKS) {
            benchmark.allocation(task);
        }
        benchmark.live();
        benchmark.khepera();
        benchmark.smallHeap();
        benchmark.largeProblems();
        System.exit(benchmark.missed ? 1 : 0);
    }

    private void speed(Task task) throws IOException, InterruptedException {
        double[] c = new double[ROUNDS];
        double[] ours = new double[ROUNDS];
        String tables = "jlink/src/test/resources/gymnasium/" + task.tables;
        for (int round = 0; round < ROUNDS; round++) {
            c[round] =
                    rate(run(List.of(work.resolve("fused_q").toString(), tables, "" + task.maxSteps, "" + STEPS), ""));
            ours[round] = rate(train(task.settings(STEPS), ""));
        }
        Arrays.sort(c);
        Arrays.sort(ours);
        double ratio = ours[ROUNDS / 2] / c[ROUNDS / 2];
        report(ratio >= LEAST_RATIO, "%-8s C %s, Renfort %s, ratio %.2f", task.map, spread(c), spread(ours), ratio);
    }

    /** The robot under its units and CbL, in the maze; then among pillars, in a room and in one with ten times as many. */
    private void khepera() throws IOException, InterruptedException {
        List<String> worlds = List.of("maze", pillars(3, 3), pillars(9, 11));
        double[][] rates = new double[worlds.size()][ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            for (int i = 0; i < worlds.size(); i++) {
                rates[i][round] = rate(train("env=khepera seeds=6 threads=1 env.world=" + worlds.get(i), ""));
            }
        }
        Stream.of(rates).forEach(Arrays::sort);
        report(rates[0][ROUNDS / 2] >= 2, "khepera  maze %s", spread(rates[0]));
        double cost = rates[1][ROUNDS / 2] / rates[2][ROUNDS / 2];
        report(
                cost <= 2,
                "khepera  40 walls %s, 400 walls %s, cost of a step %.2f",
                spread(rates[1]),
                spread(rates[2]),
                cost);
    }

    private String pillars(int columns, int rows) throws IOException {
        List<String> boxes = IntStream.range(0, columns * rows)
                .mapToObj(i -> box(200 + i % columns * 280, 200 + i / columns * 280, 80, 80))
                .toList();
        return Files.writeString(
                        work.resolve(columns + ".json"),
                        "{\"outline\": " + box(0, 0, 200 + 280 * columns, 200 + 280 * rows) + ", \"obstacles\": "
                                + boxes + "}")
                .toString();
    }

    private static String box(int x, int y, int width, int height) {
        return List.of(List.of(x, y), List.of(x + width, y), List.of(x + width, y + height), List.of(x, y + height))
                .toString();
    }

    /** Both sides run in a pseudo-terminal, which {@code script} provides. */
    private void live() throws IOException, InterruptedException {
        double[][] rates = new double[2][ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            for (int shown = 0; shown < 2; shown++) {
                String train = "stty cols 100 rows 40; TERM=xterm ./renfort train "
                        + TASKS.get(1).settings(2 * STEPS) + (shown == 1 ? " renderer=terminal" : "") + " --runs '"
                        + work.resolve("runs") + "'";
                run(List.of("script", "-qec", train, "/dev/null"), "");
                rates[shown][round] = rate(renfort("show --json", ""));
            }
        }
        Stream.of(rates).forEach(Arrays::sort);
        double ratio = rates[1][ROUNDS / 2] / rates[0][ROUNDS / 2];
        report(
                ratio >= LEAST_LIVE_RATIO,
                "lake8x8  unwatched %s, live %s, ratio %.2f",
                spread(rates[0]),
                spread(rates[1]),
                ratio);
    }

    /** With a collector that never frees, what a longer run adds to the heap is what its steps allocated. */
    private void allocation(Task task) throws IOException, InterruptedException {
        String options = "-XX:+UseEpsilonGC -Xmx2g -Xlog:gc";
        long few = STEPS / 5;
        double added =
                usedBytes(train(task.settings(few + STEPS), options)) - usedBytes(train(task.settings(few), options));
        report(added / STEPS < MOST_BYTES_PER_STEP, "%-8s %.3f bytes allocated a step", task.map, added / STEPS);
    }

    private void smallHeap() throws IOException, InterruptedException {
        double steps = number(train(TASKS.get(1).settings(STEPS), "-Xmx128m"), "\"steps\": (\\d+)");
        report(steps == STEPS, "%.0f steps in a heap of 128 MB", steps);

        train("env=vast steps=1e7 --plugins bench/Vast.java", "-Xmx128m");
        long states = renfort("export policy", "-Xmx128m")
                .lines()
                .skip(1)
                .map(line -> line.substring(0, line.indexOf(',')))
                .distinct()
                .count();
        report(states == 100_000, "%d states visited of a billion, in a heap of 128 MB", states);
    }

    private void largeProblems() throws IOException, InterruptedException {
        Path map = Files.writeString(
                work.resolve("map.txt"), "S" + (".".repeat(999) + "\n.").repeat(999) + ".".repeat(998) + "G");
        timed("solve, a million states", "solve env=gridworld env.step-reward=-1 env.map=" + map);
        timed("solve, a million slippery states", "solve env=gridworld env.slip=0.2 env.map=" + map);
        String walk = IntStream.range(0, 100_000)
                .mapToObj(cell -> IntStream.of(1, -1, 316, -316)
                        .mapToObj(move -> cell + "," + Math.floorMod(cell + move, 100_000) + ",0.25\n")
                        .collect(Collectors.joining()))
                .collect(Collectors.joining("", "from,to,probability\n", ""));
        timed("chain, 100,000 states", "chain " + Files.writeString(work.resolve("chain.csv"), walk));
    }

    private void timed(String what, String arguments) throws IOException, InterruptedException {
        long began = System.nanoTime();
        renfort(arguments, "-Xmx800m");
        System.out.printf(
                Locale.ROOT,
                "          %s, in a heap of 800 MB: %.1f s%n",
                what,
                (double) (System.nanoTime() - began) / 1e9);
    }

    private String train(String settings, String javaOptions) throws IOException, InterruptedException {
        return renfort("train --json " + settings, javaOptions);
    }

    private String renfort(String arguments, String javaOptions) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of("./renfort", "--runs", work.resolve("runs").toString()));
        command.addAll(List.of(arguments.split(" ", -1)));
        return run(command, javaOptions);
    }

    private String run(List<String> command, String javaOptions) throws IOException, InterruptedException {
        var builder =
                new ProcessBuilder(command).redirectError(work.resolve("errors").toFile());
        builder.environment().put("RENFORT_OPTS", javaOptions);
        Process process = builder.start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IllegalStateException(command + " failed: " + Files.readString(work.resolve("errors")));
        }
        return out;
    }

    private static double rate(String json) {
        return number(json, "\"steps\": (\\d+)") / number(json, "\"seconds\": ([\\d.]+)") / 1e6;
    }

    /** The collector's last line gives the share of the 2 GB heap that is used. */
    private static double usedBytes(String log) {
        return number(log, "(?s).*\\(([\\d.]+)%\\) used") / 100 * (1L << 31);
    }

    private static double number(String text, String pattern) {
        Matcher found = Pattern.compile(pattern).matcher(text);
        if (!found.find()) {
            throw new IllegalStateException("nothing matches " + pattern + " in " + text);
        }
        return Double.parseDouble(found.group(1));
    }

    private static String spread(double[] sorted) {
        return String.format(Locale.ROOT, "%.1f (%.1f to %.1f)", sorted[ROUNDS / 2], sorted[0], sorted[ROUNDS - 1]);
    }

    private void report(boolean met, String format, Object... figures) {
        missed |= !met;
        System.out.println((met ? "  ok      " : "  MISSED  ") + new Formatter(Locale.ROOT).format(format, figures));
    }
}
