package bench;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What a sweep adds to its training, and what it gains from a second core. */
final class Sweeps {
    private static final int ROUNDS = 3;

    private Sweeps() {}

    /** So many different values from 0 to 0.4, as an axis. */
    static String axis(String key, int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(i -> 2 * i + "/" + 5 * count)
                .collect(Collectors.joining(",", " " + key + "=[", "]"));
    }

    static void measure(Bench bench) {
        System.out.println("Sweeps, in seconds for the whole command");
        String lake = " --json env=gridworld env.map=lake4x4 steps=10000";
        List<Bench.Spread> many = Bench.inTurn(
                ROUNDS,
                List.of(
                        () -> bench.seconds(
                                "sweep" + lake + axis("learner.alpha", 40) + axis("explorer.epsilon", 25)
                                        + bench.freshRuns(),
                                ""),
                        () -> bench.seconds(
                                "train" + lake + " learner.alpha=0.2 explorer.epsilon=0.2 seeds=5000 keep=first"
                                        + bench.freshRuns(),
                                "")));
        double cost = many.get(0).median() / many.get(1).median();
        bench.report(
                cost <= 1.5,
                "1,000 combinations of 5 seeds %s, one run of 5,000 seeds %s: %.2f",
                many.get(0),
                many.get(1),
                cost);

        String longer =
                "sweep --json env=gridworld env.map=lake8x8 steps=2e8 seeds=2 explorer.epsilon=0.1 learner.alpha=[0.1,0.2] threads=";
        List<Bench.Spread> threads = Bench.inTurn(
                ROUNDS,
                List.of(
                        () -> bench.seconds(longer + 1 + bench.freshRuns(), ""),
                        () -> bench.seconds(longer + 2 + bench.freshRuns(), "")));
        double gain = threads.get(0).median() / threads.get(1).median();
        bench.report(gain >= 1.8, "one thread %s, two %s: %.2f", threads.get(0), threads.get(1), gain);

        String runs = bench.freshRuns();
        bench.renfort(
                "sweep env=gridworld episodes=3 max-steps=20" + axis("learner.alpha", 100)
                        + axis("explorer.epsilon", 100) + runs,
                "");
        bench.note(
                "listing 10,000 runs: %s",
                Bench.inTurn(5, List.of(() -> bench.seconds("runs" + runs, ""))).get(0));
    }
}
