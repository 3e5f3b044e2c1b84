package bench;

import java.util.List;
import java.util.Locale;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Live training, the robot, and the other learners and games. */
final class Others {
    private static final int ROUNDS = 3;
    private static final String LAKE = "env=gridworld env.map=lake8x8 ";

    private Others() {}

    static void measure(Bench bench) {
        System.out.println("Other work, in millions of steps a second");
        List<Bench.Spread> live = Bench.inTurn(
                ROUNDS, List.of(() -> inTerminal(bench, ""), () -> inTerminal(bench, " renderer=terminal")));
        double kept = live.get(1).median() / live.get(0).median();
        bench.report(kept >= 0.8, "the lake unwatched %s, live %s: %.2f", live.get(0), live.get(1), kept);

        List<Bench.Spread> robot = Bench.inTurn(
                ROUNDS,
                Stream.of("maze", pillars(bench, 3, 3), pillars(bench, 9, 11))
                        .<DoubleSupplier>map(world -> () -> bench.speed(
                                "env=khepera episodes=150 env.streak=1000 seeds=3 threads=1 env.world=" + world))
                        .toList());
        bench.report(robot.get(0).median() >= 2, "Khepera in the maze, with its units and CbL: %s", robot.get(0));
        double cost = robot.get(1).median() / robot.get(2).median();
        bench.report(
                cost <= 2,
                "among 40 walls %s, among 400 %s: a step costs %.2f times as much",
                robot.get(1),
                robot.get(2),
                cost);

        bench.note(
                "On their defaults, for 5 million steps: %s",
                Stream.concat(
                                bench.renfort("learner", "")
                                        .lines()
                                        .map(line -> line.strip().split(" +", -1)[1])
                                        .filter(id -> !Bench.NETWORKS.contains(id))
                                        .map(id -> LAKE + "learner=" + id),
                                Stream.of("env=breakout", "env=dodge"))
                        .map(settings -> String.format(
                                Locale.ROOT,
                                "%s %.1f",
                                settings.substring(settings.lastIndexOf('=') + 1),
                                bench.speed(settings)))
                        .collect(Collectors.joining(", ")));
    }

    /** In a pseudo-terminal, which {@code script} provides. */
    private static double inTerminal(Bench bench, String renderer) {
        String runs = bench.freshRuns();
        bench.run(
                List.of(
                        "script",
                        "-qec",
                        "stty cols 100 rows 40; TERM=xterm " + Bench.RENFORT + " train max-steps=200 steps=2e8 " + LAKE
                                + Bench.AS_IN_C + renderer + runs,
                        "/dev/null"),
                "");
        return Bench.rate(bench.renfort("show --json" + runs, ""));
    }

    private static String pillars(Bench bench, int columns, int rows) {
        List<String> boxes = IntStream.range(0, columns * rows)
                .mapToObj(i -> box(200 + i % columns * 280, 200 + i / columns * 280, 80, 80))
                .toList();
        return bench.write(
                        columns + ".json",
                        "{\"outline\": " + box(0, 0, 200 + 280 * columns, 200 + 280 * rows) + ", \"obstacles\": "
                                + boxes + "}")
                .toString();
    }

    private static String box(int x, int y, int width, int height) {
        return List.of(List.of(x, y), List.of(x + width, y), List.of(x + width, y + height), List.of(x, y + height))
                .toString();
    }
}
