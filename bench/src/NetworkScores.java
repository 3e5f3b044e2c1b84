package bench;

import java.util.function.DoublePredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** What the neural learners reach on their defaults, as the median seed's greedy score. */
final class NetworkScores {
    private static final double MOST_SECONDS = 60;

    private NetworkScores() {}

    static void measure(Bench bench) {
        System.out.println(
                "Networks on their defaults: the median seed, the worst and the best, and the seconds of a seed");
        ToDoubleFunction<String> played = seed -> Bench.number(seed, "\"evalReturn\": ([^,]+)");
        ToDoubleFunction<String> gap = seed -> {
            double optimum = Bench.number(seed, "\"optimalValue\": ([^,]+)");
            return 100 * (optimum - Bench.number(seed, "\"policyValue\": ([^,]+)")) / Math.abs(optimum);
        };
        score(bench, "env=cart-pole learner=ppo", 10, "return", played, median -> median >= 475);
        score(bench, "env=cart-pole learner=dqn", 10, "return", played, median -> median >= 475);
        score(bench, "env=pendulum", 10, "return", played, median -> median >= -200);
        Stream.of("env=gridworld env.map=cliff", "env=gridworld env.map=lake4x4", "env=taxi")
                .forEach(world ->
                        score(bench, world + " learner=dqn", 10, "% below the optimum", gap, median -> median <= 5));
        score(
                bench,
                "env=breakout learner=pqn steps=10000000 max-steps=1000",
                3,
                "bricks",
                seed -> Bench.number(seed, "\"score\": ([\\d.]+)"),
                median -> median >= 50);
    }

    /** A budget that is given is no default, and has no limit in time. */
    private static void score(
            Bench bench,
            String settings,
            int seeds,
            String unit,
            ToDoubleFunction<String> score,
            DoublePredicate enough) {
        String json = bench.renfort(
                "train --json keep=none threads=2 seeds=" + seeds + " " + settings + bench.freshRuns(), "");
        double[] scores = Stream.of(json.split("\"seed\": (?=\\d)", -1))
                .skip(1)
                .mapToDouble(score)
                .sorted()
                .toArray();
        double median = (scores[(seeds - 1) / 2] + scores[seeds / 2]) / 2;
        double seconds = Bench.number(json, "\"seconds\": ([\\d.]+)") / Math.ceil(seeds / 2.0);
        bench.report(
                enough.test(median) && (seconds <= MOST_SECONDS || settings.contains(" steps=")),
                "%s: %s %s, %.0f s",
                settings,
                new Bench.Spread(median, scores[0], scores[seeds - 1]),
                unit,
                seconds);
    }
}
