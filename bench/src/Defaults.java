package bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleSupplier;

/** Q-learning on its default schedules, from a default run to a long one, beside C and an earlier release. */
final class Defaults {
    private static final int ROUNDS = 7;
    private static final List<Long> LENGTHS = List.of(5_000_000L, 20_000_000L, 200_000_000L);
    private static final double LEAST_GAIN = 2;

    private Defaults() {}

    static void measure(Bench bench) {
        String before = System.getenv("RENFORT_BEFORE");
        for (Peers.Task task : Peers.TASKS) {
            System.out.println(
                    task.name() + " on the defaults: millions of steps a second, as the median of " + ROUNDS);
            for (long steps : LENGTHS) {
                String settings = "env=" + task.world() + " max-steps=" + task.maxSteps() + " steps=" + steps;
                List<String> inC = List.of(
                        bench.tools.resolve("scheduled_q_" + task.actions()).toString(),
                        task.tablesPath(),
                        "" + task.maxSteps(),
                        "" + steps);
                List<DoubleSupplier> programs =
                        new ArrayList<>(List.of(() -> bench.speed(settings), () -> Bench.rate(bench.run(inC, ""))));
                if (before != null) {
                    programs.add(() -> Bench.rate(bench.run(
                            List.of((before + " train --json " + settings + bench.freshRuns()).split(" +", -1)), "")));
                }
                List<Bench.Spread> speeds = Bench.inTurn(ROUNDS, programs);
                double own = speeds.get(0).median();
                bench.note(
                        "%,11d steps: %s, and C %s: %.2f",
                        steps, speeds.get(0), speeds.get(1), own / speeds.get(1).median());
                if (before != null) {
                    double gain = own / speeds.get(2).median();
                    String beside =
                            String.format(Locale.ROOT, "%.2f times the earlier release's %s", gain, speeds.get(2));
                    if (steps == LENGTHS.get(0)) {
                        bench.report(gain >= LEAST_GAIN, "%s, for a target of %.0f", beside, LEAST_GAIN);
                    } else {
                        bench.note("%s", beside);
                    }
                }
            }
        }
    }
}
