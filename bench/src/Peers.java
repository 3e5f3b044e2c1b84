package bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** One-step Q-learning on the same three problems, by Renfort and by what it would replace. */
final class Peers {
    private static final int ROUNDS = 5;
    private static final long STEPS = 200_000_000;
    private static final double LEAST_OF_C = 0.8;
    /** Two speeds this near are level: one program's runs differ by as much. */
    private static final double LEVEL = 0.9;

    private static final String EARLIER_WORK = """
            train env=breakout learner=sarsa explorer=boltzmann steps=1e6
            train env=gambler learner=double-q explorer=ucb steps=1e6
            train env=tic-tac-toe learner=expected-sarsa explorer=random steps=1e6
            train env=mdp learner=dyna-q explorer=greedy steps=3e5
            train env=markov-walker learner=n-step-sarsa steps=1e6
            """;

    record Task(String name, String world, String tables, int actions, String gymnasium, int maxSteps) {
        String tablesPath() {
            return "engine/src/test/resources/gymnasium/" + tables;
        }
    }

    static final List<Task> TASKS = List.of(
            new Task("Cliff", "gridworld env.map=cliff", "cliffwalking-plain", 4, "CliffWalking-v1", 10_000),
            new Task(
                    "The 8x8 lake", "gridworld env.map=lake8x8", "frozenlake-8x8-slippery", 4, "FrozenLake8x8-v1", 200),
            new Task("Taxi", "taxi", "taxi", 6, "Taxi-v4", 200));

    private Peers() {}

    static void measure(Bench bench) {
        for (Task task : TASKS) {
            System.out.println(task.name + ": millions of steps a second, as median (lowest to highest) of " + ROUNDS
                    + ", then the ratio to C");
            Map<String, DoubleSupplier> programs = programs(bench, task);
            List<String> names = List.copyOf(programs.keySet());
            List<Bench.Spread> speeds = Bench.inTurn(ROUNDS, List.copyOf(programs.values()));
            ToDoubleFunction<String> median =
                    name -> speeds.get(names.indexOf(name)).median();
            for (int i = 0; i < names.size(); i++) {
                bench.note(
                        "%-20s %-26s %.3g",
                        names.get(i), speeds.get(i), speeds.get(i).median() / median.applyAsDouble("C"));
            }
            Map<String, Double> targets = new LinkedHashMap<>();
            targets.put("Renfort/C", LEAST_OF_C);
            Stream.of("Renfort/numba", "Renfort, used shell/Renfort", "Renfort, drop-in/Renfort")
                    .forEach(pair -> targets.put(pair, LEVEL));
            targets.forEach((pair, least) -> {
                String[] sides = pair.split("/", 2);
                if (names.contains(sides[1])) {
                    double ratio = median.applyAsDouble(sides[0]) / median.applyAsDouble(sides[1]);
                    bench.report(
                            ratio >= least,
                            "%s against %s: %.3f, for a target of %.1f",
                            sides[0],
                            sides[1],
                            ratio,
                            least);
                }
            });
        }
    }

    private static Map<String, DoubleSupplier> programs(Bench bench, Task task) {
        String tables = task.tablesPath();
        String limit = Integer.toString(task.maxSteps);
        String problem = "env=" + task.world + " max-steps=" + limit + " steps=" + STEPS;
        Path script = bench.write("script", EARLIER_WORK + "train " + problem + Bench.AS_IN_C);
        String python = bench.tools.resolve("python/bin/python").toString();
        Function<List<String>, DoubleSupplier> peer = command -> () -> Bench.rate(bench.run(command, ""));
        Map<String, DoubleSupplier> programs = new LinkedHashMap<>();
        programs.put(
                "C",
                peer.apply(
                        List.of(bench.tools.resolve("fused_q_" + task.actions).toString(), tables, limit, "" + STEPS)));
        programs.put("Renfort", () -> bench.speed(problem + Bench.AS_IN_C));
        programs.put("Renfort, used shell", () -> {
            String results = bench.renfort("source --json " + script + bench.freshRuns(), "");
            return Bench.rate(results.substring(results.lastIndexOf("\"run\":")));
        });
        programs.put(
                "Renfort, drop-in",
                () -> bench.speed(problem + " learner=drop-in explorer=drop-in --plugins bench/plugins/DropIn.java"));
        if (Files.exists(Path.of(python))) {
            programs.put("numba", peer.apply(List.of(python, "bench/peers/numba_q.py", tables, limit, "" + STEPS)));
            programs.put(
                    "Gymnasium",
                    peer.apply(List.of(python, "bench/peers/gymnasium_q.py", task.gymnasium, limit, "100000")));
        } else {
            bench.note("numba and Gymnasium are left out: micromamba is not installed.");
        }
        programs.put(
                "BURLAP",
                peer.apply(List.of(
                        Path.of(System.getProperty("java.home"), "bin/java").toString(),
                        "-cp",
                        bench.tools.resolve("burlap-3.0.1.jar").toString(),
                        "bench/peers/BurlapQ.java",
                        tables,
                        limit,
                        "5000000")));
        return programs;
    }
}
