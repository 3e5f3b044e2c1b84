package renfort.markov;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import renfort.api.CommandProvider;
import renfort.api.Rng;
import renfort.api.kit.MarkovChain;
import renfort.api.scene.Graph;
import renfort.api.scene.Scene;
import renfort.api.scene.Sheet;
import renfort.api.setting.Numbers;

/** Gathers what {@link ChainCommand} finds, as data and as scenes. */
final class ChainReport {
    private static final int MOST_LISTED = 40;
    private static final int MOST_DRAWN = 30;
    private static final int MOST_CHANCES = 2_000_000;

    private final MarkovChain chain;
    private final Map<String, @Nullable Object> data = new LinkedHashMap<>();
    private final List<Scene> scenes = new ArrayList<>();
    private final List<String> warnings;

    /** @param warnings those of reading the table */
    ChainReport(MarkovChain chain, List<String> warnings) {
        this.warnings = new ArrayList<>(warnings);
        this.chain = chain;
        data.put("states", chain.size());
        data.put("closedClasses", null);
        data.put("visits", null);
        data.put("warnings", this.warnings);
        if (chain.size() <= MOST_DRAWN) {
            List<Graph.Edge> edges = new ArrayList<>();
            IntStream.range(0, chain.size())
                    .forEach(state -> chain.moves(
                            state, (next, chance) -> edges.add(new Graph.Edge(state, next, Numbers.round(chance, 3)))));
            scenes.add(new Graph(
                    "The chain", chain.names().stream().map(Graph.Node::of).toList(), edges));
        }
    }

    CommandProvider.Result result() {
        return new CommandProvider.Result(data, scenes);
    }

    void fitted(List<String> neverLeft) {
        Map<String, Object> transitions = new LinkedHashMap<>();
        for (int state = 0; state < chain.size(); state++) {
            Map<String, Double> row = new LinkedHashMap<>();
            chain.moves(state, (next, chance) -> row.put(chain.names().get(next), chance));
            transitions.put(chain.names().get(state), row);
        }
        data.put("transitions", transitions);
        data.put("neverLeft", neverLeft);
        if (!neverLeft.isEmpty()) {
            sheet(
                    "Not analysed: the sequences never leave these states, so their rows are unknown",
                    List.of("state"),
                    neverLeft.size(),
                    i -> List.of(neverLeft.get(i)));
        }
    }

    void analyse(Optional<Integer> goal) {
        var analysis = new ChainAnalysis(chain);
        List<int[]> closed = analysis.closedClasses();
        boolean affordable = (long) closed.size() * chain.size() <= MOST_CHANCES;
        List<double[]> chances = affordable
                ? closed.stream()
                        .map(members -> analysis.reach(set(Arrays.stream(members))))
                        .toList()
                : List.of();
        List<Object> classes = new ArrayList<>();
        for (int k = 0; k < closed.size(); k++) {
            classes.add(closedClass(analysis, k, affordable ? chances.get(k) : null));
        }
        data.put("closedClasses", classes);
        data.put(
                "transientClasses",
                analysis.transientClasses().stream()
                        .map(members -> Arrays.stream(members)
                                .mapToObj(chain.names()::get)
                                .toList())
                        .toList());

        int[] passing = analysis.transientClasses().stream()
                .flatMapToInt(Arrays::stream)
                .sorted()
                .toArray();
        double[] time = analysis.time(set(closed.stream().flatMapToInt(Arrays::stream)));
        noteOverflow("absorptionTime", time);
        data.put("absorptionTime", byState(passing, i -> time[passing[i]]));
        if (passing.length > 0) {
            List<double[]> shown = chances.stream().limit(6).toList();
            sheet(
                    "Transient states: mean steps until a closed class, and the chance of each",
                    Stream.concat(
                                    Stream.of("state", "steps"),
                                    IntStream.rangeClosed(1, shown.size()).mapToObj(k -> "class " + k))
                            .toList(),
                    passing.length,
                    i -> Stream.concat(
                                    Stream.of(chain.names().get(passing[i]), figure(time[passing[i]])),
                                    shown.stream().map(reach -> figure(reach[passing[i]])))
                            .toList());
        }
        goal.ifPresent(base -> hitting(analysis, base));
    }

    private Object closedClass(ChainAnalysis analysis, int k, double @Nullable [] reach) {
        int[] members = analysis.closedClasses().get(k);
        double[] law = analysis.stationary(members);
        int period = analysis.period(members);
        Map<String, Double> shares = new LinkedHashMap<>();
        IntStream.range(0, members.length)
                .forEach(i -> shares.merge(chain.baseNames().get(chain.base(members[i])), law[i], Double::sum));
        Map<String, @Nullable Object> found = new LinkedHashMap<>();
        found.put("period", period);
        found.put("stationary", byState(members, i -> law[i]));
        found.put("shares", shares);
        found.put(
                "reachedFrom",
                reach == null ? null : byState(IntStream.range(0, chain.size()).toArray(), state -> reach[state]));
        if (k < MOST_LISTED) {
            List<Map.Entry<String, Double>> rows = List.copyOf(shares.entrySet());
            sheet(
                    "Closed class " + (k + 1) + " of "
                            + analysis.closedClasses().size()
                            + (period == 1 ? ", aperiodic" : ", with period " + period),
                    List.of("state", "share of the long run"),
                    rows.size(),
                    i -> List.of(rows.get(i).getKey(), figure(rows.get(i).getValue())));
        }
        return found;
    }

    private void hitting(ChainAnalysis analysis, int base) {
        BitSet goal = set(IntStream.range(0, chain.size()).filter(state -> chain.base(state) == base));
        double[] time = analysis.time(goal);
        double[] reach = analysis.reach(goal);
        int[] all = IntStream.range(0, chain.size()).toArray();
        noteOverflow("hittingTime", time);
        data.put("hittingTime", byState(all, state -> time[state]));
        data.put("hittingChance", byState(all, state -> reach[state]));
        sheet(
                "Reaching " + chain.baseNames().get(base),
                List.of("from", "chance", "mean steps"),
                chain.size(),
                state -> List.of(chain.names().get(state), figure(reach[state]), figure(time[state])));
    }

    /** JSON gives null for these as for an infinite time, so it must say which is meant. */
    private void noteOverflow(String field, double[] time) {
        long count = Arrays.stream(time).filter(Double::isInfinite).count();
        if (count > 0) {
            warnings.add(field + " is null for " + count + " states where it is finite, but too long to compute.");
        }
    }

    /** Counts the base state entered at each step. */
    void walk(int from, int steps, Set<Integer> forbidden, Rng random) {
        long[] visits = new long[chain.baseNames().size()];
        List<String> path = new ArrayList<>(List.of(chain.baseNames().get(from)));
        BitSet allowed = set(IntStream.range(0, chain.size()).filter(state -> !forbidden.contains(chain.base(state))));
        IntPredicate isAllowed = allowed::get;
        for (int step = 0, state = from; step < steps; step++) {
            ChainAnalysis.stopIfAsked();
            state = chain.next(state, isAllowed, random);
            visits[chain.base(state)]++;
            if (path.size() <= 1000) {
                path.add(chain.baseNames().get(chain.base(state)));
            }
        }
        Map<String, Long> counts = new LinkedHashMap<>();
        IntStream.range(0, visits.length)
                .forEach(state -> counts.put(chain.baseNames().get(state), visits[state]));
        data.put("visits", counts);
        data.put("path", path);
        sheet(
                "A walk of " + steps + " steps: " + path.stream().limit(10).collect(Collectors.joining(", "))
                        + (steps > 9 ? "..." : ""),
                List.of("state", "visits", "share"),
                visits.length,
                state -> List.of(
                        chain.baseNames().get(state),
                        Long.toString(visits[state]),
                        figure((double) visits[state] / steps)));
    }

    private void sheet(String title, List<String> header, int count, IntFunction<List<String>> row) {
        List<List<String>> rows = new ArrayList<>(List.of(header));
        IntStream.range(0, Math.min(count, MOST_LISTED)).mapToObj(row).forEach(rows::add);
        String cut = " (the first " + MOST_LISTED + " of " + count + "; --json has them all)";
        scenes.add(new Sheet(count > MOST_LISTED ? title + cut : title, rows));
    }

    private Map<String, Double> byState(int[] states, IntToDoubleFunction ofPosition) {
        Map<String, Double> values = new LinkedHashMap<>();
        IntStream.range(0, states.length)
                .forEach(i -> values.put(chain.names().get(states[i]), ofPosition.applyAsDouble(i)));
        return values;
    }

    private static BitSet set(IntStream states) {
        return states.collect(BitSet::new, BitSet::set, BitSet::or);
    }

    private static String figure(double value) {
        return Double.isNaN(value)
                ? "infinite"
                : Double.isInfinite(value) ? "too long to compute" : Numbers.round(value, 5);
    }
}
