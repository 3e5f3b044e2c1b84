package bench;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Runs the parts that are named, or all, and exits with 1 if a target is missed. Start it with bench/run. */
public final class Benchmark {
    private Benchmark() {}

    public static void main(String[] arguments) {
        var bench = new Bench(Path.of(arguments[0]), Path.of(arguments[1]));
        Map<String, Consumer<Bench>> parts = new LinkedHashMap<>();
        parts.put("defaults", Defaults::measure);
        parts.put("peers", Peers::measure);
        parts.put("learners", Learners::measure);
        parts.put("networks", Networks::measure);
        parts.put("scores", NetworkScores::measure);
        parts.put("examples", Examples::measure);
        parts.put("programs", Programs::measure);
        parts.put("others", Others::measure);
        parts.put("sweeps", Sweeps::measure);
        parts.put("evaluations", Evaluations::measure);
        parts.put("memory", Memory::measure);
        parts.put("growth", Growth::measure);
        parts.put("limits", Limits::measure);
        List<String> wanted =
                arguments.length > 2 ? List.of(arguments).subList(2, arguments.length) : List.copyOf(parts.keySet());
        if (!parts.keySet().containsAll(wanted)) {
            System.err.println("The parts are " + parts.keySet());
            System.exit(2);
        }
        wanted.forEach(part -> parts.get(part).accept(bench));
        System.exit(bench.hasMissed() ? 1 : 0);
    }
}
