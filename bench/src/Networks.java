package bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleSupplier;

/** The neural learners beside Stable-Baselines3 and JAX, each held to one core, and the kernels beside that core's peak. */
final class Networks {
    private static final int ROUNDS = 3;

    /** Stable-Baselines3's defaults, which the JAX loop has too. */
    private static final String PPO = "env=cart-pole learner=ppo copies=1 learner.rollout=2048 learner.epochs=10"
            + " learner.minibatch=64 learner.alpha=0.0003 learner.entropy=0 learner.normalise=false";

    private static final String PQN = "env=breakout learner=pqn max-steps=1000";

    /** The default budget of pqn. */
    private static final long STEPS = 2_000_000;

    /** Enough for Java to compile the kernels. */
    private static final long WARM_UP = 65_536;

    private final Bench bench;
    private final Path python;

    private Networks(Bench bench) {
        this.bench = bench;
        python = bench.tools.resolve("neural-python/bin/python");
    }

    static void measure(Bench bench) {
        var networks = new Networks(bench);
        networks.kernels();
        if (Files.exists(networks.python)) {
            networks.learners();
        } else {
            bench.report(false, "Stable-Baselines3 and JAX were not measured: they are fetched with micromamba");
        }
    }

    private String onOneCore(String command) {
        return bench.run(List.of(("taskset -c 0 " + command).split(" +", -1)), "");
    }

    private void kernels() {
        System.out.println("Products of matrices, in GFLOP/s");
        double peak = Bench.number(onOneCore(bench.tools.resolve("peak").toString()), "rate (\\S+)");
        bench.note("the core's peak: %.0f", peak);
        for (String run : List.of("vector 64 64", "vector 128 256", "plain 64 64", "plain 128 256")) {
            String out = onOneCore(
                    "jlink/target/image/bin/java -XX:+UseSerialGC -Djdk.incubator.vector.VECTOR_ACCESS_OOB_CHECK=0"
                            + " --add-exports=java.base/jdk.internal.module=renfort.kernels"
                            + " --add-exports=renfort.api/renfort.api.arithmetic=ALL-UNNAMED bench/plugins/KernelSpeed.java "
                            + run);
            double forward = Bench.number(out, "forward (\\S+)");
            double gradient = Bench.number(out, "gradient (\\S+)");
            bench.note(
                    "%s (batch, width): forward %.0f (%.0f%% of the peak), weights' gradient %.0f (%.0f%%)",
                    run, forward, 100 * forward / peak, gradient, 100 * gradient / peak);
        }
    }

    private void learners() {
        System.out.println("Thousands of steps a second, without the compiling");
        List<Bench.Spread> ppo =
                Bench.inTurn(ROUNDS, List.of(renfort(PPO, STEPS), peer("jax_ppo.py 600000"), peer("sb3_ppo.py 12000")));
        compare("PPO on CartPole", ppo.get(0), "JAX", ppo.get(1), 1.25);
        compare("PPO on CartPole", ppo.get(0), "Stable-Baselines3", ppo.get(2), 40);
        List<Bench.Spread> pqn = Bench.inTurn(ROUNDS, List.of(renfort(PQN, STEPS), peer("jax_pqn.py 250000 256")));
        compare("PQN on Breakout", pqn.get(0), "JAX", pqn.get(1), 4);
        double ours = renfort(PQN + " learner.minibatch=128", STEPS).getAsDouble();
        double theirs = peer("jax_pqn.py 250000 128").getAsDouble();
        bench.note(
                "PQN with its paper's minibatch, once: Renfort %.3g, JAX %.3g: %.2f times",
                ours, theirs, ours / theirs);
        // Renfort's speed depends on the boards that it meets and on the zeros in its layers, and JAX's does not.
        double longer = renfort(PQN, 5 * STEPS).getAsDouble();
        bench.note(
                "PQN for five times as long, once: Renfort %.3g, or %.2f times JAX",
                longer, longer / pqn.get(1).median());
    }

    /** A short run is taken off a long one. */
    private DoubleSupplier renfort(String settings, long steps) {
        return () -> (double) (steps - WARM_UP) / (seconds(settings, steps) - seconds(settings, WARM_UP)) / 1000;
    }

    private double seconds(String settings, long steps) {
        return Bench.number(
                onOneCore(Bench.RENFORT + " train --json " + settings + " steps=" + steps + bench.freshRuns()),
                "\"seconds\": ([\\d.]+)");
    }

    private DoubleSupplier peer(String script) {
        return () -> Bench.number(onOneCore(python + " -B bench/peers/" + script), "rate (\\S+)") / 1000;
    }

    private void compare(String task, Bench.Spread ours, String peer, Bench.Spread theirs, double target) {
        double ratio = ours.median() / theirs.median();
        bench.report(
                ratio >= target,
                "%s: Renfort %s, %s %s: %.2f times, for a target of %s",
                task,
                ours,
                peer,
                theirs,
                ratio,
                target);
    }
}
