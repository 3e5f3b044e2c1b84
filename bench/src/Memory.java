package bench;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Steps allocate nothing, and memory follows the states visited. */
final class Memory {
    private static final long STEPS = 100_000_000;

    private Memory() {}

    static void measure(Bench bench) {
        System.out.println("Memory");
        for (String map : List.of("cliff", "lake8x8")) {
            double bytes = (allocated(bench, map, STEPS + STEPS / 2) - allocated(bench, map, STEPS / 2)) / STEPS;
            bench.report(bytes < 0.1, "%s: %.3f bytes allocated a step", map, bytes);
        }
        String runs = bench.freshRuns();
        bench.renfort("train env=vast steps=1e8 --plugins bench/plugins/Vast.java" + runs, "-Xmx128m");
        long states = bench.renfort("export policy" + runs, "-Xmx128m")
                .lines()
                .skip(1)
                .map(line -> line.substring(0, line.indexOf(',')))
                .distinct()
                .count();
        bench.report(states == 100_000, "100 million steps over %d states of a billion, in a heap of 128 MB", states);

        Path map = bench.write("map.txt", "S" + (".".repeat(999) + "\n.").repeat(999) + ".".repeat(998) + "G");
        Path chain = bench.write(
                "chain.csv",
                IntStream.range(0, 100_000)
                        .mapToObj(cell -> IntStream.of(1, -1, 316, -316)
                                .mapToObj(move -> cell + "," + Math.floorMod(cell + move, 100_000) + ",0.25\n")
                                .collect(Collectors.joining()))
                        .collect(Collectors.joining("", "from,to,probability\n", "")));
        bench.note(
                "in a heap of 800 MB: solving a million states %.1f s, with slip=0.2 %.1f s; a chain of 100,000 states %.1f s",
                bench.seconds("solve env=gridworld env.step-reward=-1 env.map=" + map, "-Xmx800m"),
                bench.seconds("solve env=gridworld env.slip=0.2 env.map=" + map, "-Xmx800m"),
                bench.seconds("chain " + chain, "-Xmx800m"));
    }

    /** Under a collector that never frees, whose last line gives the share of its 2 GB that is used. */
    private static double allocated(Bench bench, String map, long steps) {
        String log = bench.renfort(
                "train --json env=gridworld env.map=" + map + " steps=" + steps + Bench.AS_IN_C + bench.freshRuns(),
                "-XX:+UseEpsilonGC -Xmx2g -Xlog:gc");
        return Bench.number(log, "(?s).*\\(([\\d.]+)%\\) used") / 100 * (1L << 31);
    }
}
