package bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;

/** Worlds that a child process plays: a C world beside the bare pipe, and Gymnasium's beside Stable-Baselines3. */
final class Programs {
    private static final int ROUNDS = 3;
    private static final String CART_POLE = "env=gymnasium env.name=CartPole-v1 learner.normalise=false ";
    private static final String AS_IN_SB3 =
            "copies=1 learner.rollout=2048 learner.epochs=10 learner.minibatch=64 learner.alpha=0.0003 learner.entropy=0";

    private final Bench bench;
    private final Path python;

    private Programs(Bench bench) {
        this.bench = bench;
        python = bench.tools.resolve("neural-python/bin/python");
    }

    static void measure(Bench bench) {
        var programs = new Programs(bench);
        programs.pipe();
        if (Files.exists(programs.python)) {
            programs.table();
            programs.beside();
            programs.scores();
        } else {
            bench.report(false, "Gymnasium was not measured: it is fetched with micromamba");
        }
    }

    private String run(String command) {
        return bench.run(List.of(command.split(" +", -1)), "");
    }

    private String train(String start, String settings) {
        return run(start + "env RENFORT_PYTHON=" + python + " " + Bench.RENFORT + " train --json " + settings
                + bench.freshRuns());
    }

    private DoubleSupplier ours(String start, String settings) {
        return () -> 1000 * Bench.rate(train(start, settings));
    }

    private DoubleSupplier theirs(String command) {
        return () -> Bench.number(run(command), "rate (\\S+)") / 1000;
    }

    private void pipe() {
        System.out.println("Thousands of round trips a second");
        for (String start : List.of("", "taskset -c 0 ")) {
            List<Bench.Spread> found = Bench.inTurn(
                    ROUNDS,
                    List.of(
                            ours(start, "--plugins bench/plugins/ring.c env=ring"),
                            theirs(start + bench.tools.resolve("pipe"))));
            double ratio = found.get(0).median() / found.get(1).median();
            bench.report(
                    ratio >= 0.7,
                    "%s: a C world %s, the bare pipe %s: %.2f, for a target of 0.7",
                    start.isEmpty() ? "free to move" : "on one core",
                    found.get(0),
                    found.get(1),
                    ratio);
        }
    }

    private void table() {
        System.out.println("Q-learning on Gymnasium's CliffWalking, in thousands of steps a second");
        List<Bench.Spread> found = Bench.inTurn(
                ROUNDS,
                List.of(
                        ours("", "env=gymnasium env.name=CliffWalking-v1 steps=300000" + Bench.AS_IN_C),
                        () -> 1000
                                * Bench.rate(
                                        run(python + " -B bench/peers/gymnasium_q.py CliffWalking-v1 10000 300000"))));
        bench.note(
                "Renfort %s, a loop in Python %s: %.2f",
                found.get(0), found.get(1), found.get(0).median() / found.get(1).median());
    }

    private void beside() {
        System.out.println("PPO on Gymnasium's CartPole, on one core, in thousands of steps a second");
        String start = "taskset -c 0 ";
        String peer = start + python + " -B bench/peers/sb3_ppo.py ";
        List<Bench.Spread> found = Bench.inTurn(
                ROUNDS,
                List.of(
                        ours(start, CART_POLE + AS_IN_SB3 + " steps=500000"),
                        theirs(peer + "12000"),
                        ours(start, CART_POLE),
                        theirs(peer + "100000 32 128 4 256")));
        double ratio = found.get(0).median() / found.get(1).median();
        bench.report(
                ratio >= 10,
                "on Stable-Baselines3's defaults: Renfort %s, it %s: %.1f times, for a target of 10",
                found.get(0),
                found.get(1),
                ratio);
        bench.note(
                "on Renfort's defaults: Renfort %s, it %s: %.1f times",
                found.get(2), found.get(3), found.get(2).median() / found.get(3).median());
    }

    private void scores() {
        System.out.println(
                "Gymnasium's worlds on the defaults: the median of 5 seeds, the worst and the best, and the seconds of a seed");
        score("Acrobot-v1", -100);
        score("LunarLander-v3", 200);
        String taxi = train("", "env=gymnasium env.name=Taxi-v3 seeds=5 threads=2");
        bench.report(
                taxi.contains("is optimal in 5 of 5 seeds"),
                "Taxi-v3: optimal in %.0f of 5 seeds, %.0f s",
                Bench.number(taxi, "optimal in (\\d)"),
                seconds(taxi));
    }

    private void score(String name, double target) {
        String json = train("", "env=gymnasium seeds=5 threads=2 keep=none env.name=" + name);
        double[] scores = Stream.of(json.split("\"seed\": (?=\\d)", -1))
                .skip(1)
                .mapToDouble(seed -> Bench.number(seed, "\"evalReturn\": ([^,]+)"))
                .sorted()
                .toArray();
        bench.report(
                scores[2] >= target,
                "%s: %s, for a target of %.0f, %.0f s",
                name,
                new Bench.Spread(scores[2], scores[0], scores[4]),
                target,
                seconds(json));
    }

    /** Five seeds on two threads take three turns. */
    private static double seconds(String json) {
        return Bench.number(json, "\"seconds\": ([\\d.]+)") / 3;
    }
}
