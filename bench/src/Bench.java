package bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Formatter;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs programs, each in a fresh process, and reports on them. */
final class Bench {
    static final String RENFORT = "jlink/target/image/bin/renfort";

    /** What the C loop does. */
    static final String AS_IN_C = " learner=q-learning learner.alpha=0.1 explorer.epsilon=0.1 gamma=0.99";

    /** The learners that have parts of their own. */
    static final List<String> NETWORKS = List.of("dqn", "ppo", "pqn");

    /** Some measurements of one thing. */
    record Spread(double median, double lowest, double highest) {
        @Override
        public String toString() {
            return String.format(Locale.ROOT, "%.3g (%.3g to %.3g)", median, lowest, highest);
        }
    }

    final Path tools;
    private final Path work;
    private int folders;
    private boolean missed;

    Bench(Path tools, Path work) {
        this.tools = tools;
        this.work = work;
    }

    /** Measures several things in turn, again and again, so that a slow moment of the machine falls on all alike. */
    static List<Spread> inTurn(int rounds, List<DoubleSupplier> measurements) {
        double[][] found = new double[measurements.size()][rounds];
        for (int round = 0; round < rounds; round++) {
            for (int i = 0; i < found.length; i++) {
                found[i][round] = measurements.get(i).getAsDouble();
            }
        }
        Stream.of(found).forEach(Arrays::sort);
        return Stream.of(found)
                .map(each -> new Spread(each[rounds / 2], each[0], each[rounds - 1]))
                .toList();
    }

    /** The option for a new, empty folder of runs. */
    String freshRuns() {
        return " --runs " + work.resolve("runs-" + folders++);
    }

    Path write(String name, String content) {
        try {
            return Files.writeString(work.resolve(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A training's millions of steps a second. */
    double speed(String settings) {
        return rate(renfort("train --json " + settings + freshRuns(), ""));
    }

    /** A whole command's wall time. */
    double seconds(String arguments, String javaOptions) {
        long began = System.nanoTime();
        renfort(arguments, javaOptions);
        return (double) (System.nanoTime() - began) / 1e9;
    }

    String renfort(String arguments, String javaOptions) {
        return run(List.of((RENFORT + " " + arguments).split(" +", -1)), javaOptions);
    }

    String run(List<String> command, String javaOptions) {
        var builder =
                new ProcessBuilder(command).redirectError(work.resolve("errors").toFile());
        builder.environment().put("RENFORT_OPTS", javaOptions);
        try {
            Process process = builder.start();
            String out = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new IllegalStateException(command + " failed: " + Files.readString(work.resolve("errors")));
            }
            return out;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static double rate(String json) {
        return number(json, "\"steps\": (\\d+)") / number(json, "\"seconds\": ([\\d.]+)") / 1e6;
    }

    static double number(String text, String pattern) {
        Matcher found = Pattern.compile(pattern).matcher(text);
        if (!found.find()) {
            throw new IllegalStateException("nothing matches " + pattern + " in " + text);
        }
        return Double.parseDouble(found.group(1));
    }

    void report(boolean met, String format, Object... figures) {
        missed |= !met;
        System.out.println((met ? "  ok      " : "  MISSED  ") + new Formatter(Locale.ROOT).format(format, figures));
    }

    /** A figure that has no target. */
    void note(String format, Object... figures) {
        System.out.println("          " + new Formatter(Locale.ROOT).format(format, figures));
    }

    boolean hasMissed() {
        return missed;
    }
}
