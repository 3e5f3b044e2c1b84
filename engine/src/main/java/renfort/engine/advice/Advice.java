package renfort.engine.advice;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import renfort.api.Ending;
import renfort.api.Factor;
import renfort.api.InputException;
import renfort.api.Model;
import renfort.api.Problem;
import renfort.api.Space;
import renfort.api.setting.Numbers;
import renfort.engine.planning.Mdp;
import renfort.engine.planning.Planner;
import renfort.engine.planning.Solution;
import renfort.engine.planning.Unsolvable;
import renfort.engine.results.TableLayout;
import renfort.engine.results.ValueTable;
import renfort.engine.statistics.Sample;

/**
 * The best rules that a log supports, and what to try next. Samples are pooled into a model, which is solved exactly.
 *
 * @param policy a best action for each perception; the first in order if several tie
 * @param values of the actions that were tried
 */
public record Advice(
        Map<String, String> policy,
        Map<String, Map<String, Double>> values,
        Map<String, Map<String, Integer>> counts,
        List<ToTry> tryNext,
        int episodes,
        List<String> warnings) {
    /** An action this many standard errors below the best is taken to be worse. */
    private static final double DOUBT = 2;

    private static final Ending END = Ending.neutral("end");
    private static final int MOST_PAIRS = 4_000_000;

    /** Something worth trying, and why. */
    public record ToTry(String perception, String action, String reason) {}

    private record Pair(int state, int action) {}

    /** What followed a step: its reward, and the next perception or {@link ExperienceLog#END}. */
    private record Outcome(double reward, int next) {}

    public static Advice of(ExperienceLog log, double gamma, Runnable checkpoint) {
        List<String> perceptions = sorted(log.perceptions());
        List<String> actions = sorted(log.actions());
        if ((long) perceptions.size() * actions.size() > MOST_PAIRS) {
            throw new InputException("a log may have at most 4,000,000 pairs of a perception and an action");
        }
        int[] state = places(log.perceptions(), perceptions);
        int[] choice = places(log.actions(), actions);
        Map<Pair, List<Outcome>> samples = new HashMap<>();
        for (ExperienceLog.Step step : log.steps()) {
            samples.computeIfAbsent(
                            new Pair(state[step.perception()], choice[step.action()]), pair -> new ArrayList<>(1))
                    .add(new Outcome(
                            step.reward(), step.next() == ExperienceLog.END ? step.next() : state[step.next()]));
        }
        var problem = new Problem(
                Space.of(new Factor("perception", perceptions.size(), perceptions)),
                actions,
                (perception, action) -> samples.containsKey(new Pair(perception, action)),
                Problem.Ties.FIRST);
        Solution solution;
        try {
            solution = Planner.solve(
                    new Mdp(pooled(samples, perceptions.size()), problem, MOST_PAIRS, checkpoint),
                    gamma,
                    Planner.Method.POLICY_ITERATION,
                    checkpoint);
        } catch (Unsolvable e) {
            throw new InputException("advise: " + e.getMessage(), e);
        }
        ValueTable table = ValueTable.of(TableLayout.unmapped(problem), solution.states(), solution::values);
        return advise(log, table, samples, spread(samples, solution));
    }

    private static Advice advise(ExperienceLog log, ValueTable table, Map<Pair, List<Outcome>> samples, double spread) {
        var advice = new Advice(
                new LinkedHashMap<>(),
                new LinkedHashMap<>(),
                new LinkedHashMap<>(),
                new ArrayList<>(),
                log.episodes(),
                log.warnings());
        List<String> actions = table.layout().actions();
        Map<ToTry, Double> doubts = new LinkedHashMap<>();
        for (int state = 0; state < table.size(); state++) {
            String perception = table.stateName(state);
            String best = table.bestActions(state).get(0);
            int bestCount = requireNonNull(samples.get(new Pair(state, actions.indexOf(best))))
                    .size();
            Map<String, Double> values = new LinkedHashMap<>();
            Map<String, Integer> counts = new LinkedHashMap<>();
            for (int action = 0; action < actions.size(); action++) {
                String name = actions.get(action);
                int count =
                        samples.getOrDefault(new Pair(state, action), List.of()).size();
                if (count == 0) {
                    advice.tryNext.add(new ToTry(perception, name, "never tried"));
                    continue;
                }
                values.put(name, table.value(state, action));
                counts.put(name, count);
                double gap = table.value(state) - table.value(state, action);
                double errors = gap / (spread * Math.sqrt(1.0 / count + 1.0 / bestCount));
                if (!name.equals(best) && errors < DOUBT) {
                    String reason = "could still be best: " + Numbers.round(gap, 3) + " behind, after " + count
                            + (count == 1 ? " try" : " tries");
                    doubts.put(new ToTry(perception, name, reason), errors);
                }
            }
            advice.policy.put(perception, best);
            advice.values.put(perception, values);
            advice.counts.put(perception, counts);
        }
        doubts.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .forEach(doubt -> advice.tryNext.add(doubt.getKey()));
        return advice;
    }

    /** The standard deviation of a step's worth, pooled over the pairs. With no pair tried twice, nothing is ruled out. */
    private static double spread(Map<Pair, List<Outcome>> samples, Solution solution) {
        double squares = 0;
        long freedom = 0;
        for (Pair pair : samples.keySet().stream()
                .sorted(Comparator.comparing(Pair::state).thenComparing(Pair::action))
                .toList()) {
            double[] worth = requireNonNull(samples.get(pair)).stream()
                    .mapToDouble(outcome ->
                            outcome.reward + (outcome.next < 0 ? 0 : solution.gamma() * solution.value(outcome.next)))
                    .toArray();
            double mean = Sample.of(worth).mean();
            squares += Arrays.stream(worth)
                    .map(each -> (each - mean) * (each - mean))
                    .sum();
            freedom += worth.length - 1;
        }
        return freedom == 0 ? 1e300 : Math.sqrt(squares / (double) freedom);
    }

    private static Model pooled(Map<Pair, List<Outcome>> samples, int states) {
        return new Model() {
            @Override
            public void starts(Starts starts) {
                IntStream.range(0, states).forEach(state -> starts.add(1.0 / states, state));
            }

            @Override
            public void outcomes(int state, int action, Outcomes outcomes) {
                List<Outcome> seen = requireNonNull(samples.get(new Pair(state, action)));
                seen.forEach(outcome -> outcomes.add(
                        1.0 / seen.size(), Math.max(0, outcome.next), outcome.reward, outcome.next < 0 ? END : null));
            }
        };
    }

    /** Numbers by their size, then words. */
    private static List<String> sorted(List<String> names) {
        return names.stream()
                .map(name -> Map.entry(name.matches("\\d+") ? name.length() : Integer.MAX_VALUE, name))
                .sorted(Map.Entry.<Integer, String>comparingByKey().thenComparing(Map.Entry.comparingByValue()))
                .map(Map.Entry::getValue)
                .toList();
    }

    private static int[] places(List<String> names, List<String> sorted) {
        Map<String, Integer> places = new HashMap<>();
        sorted.forEach(name -> places.put(name, places.size()));
        return names.stream().mapToInt(name -> requireNonNull(places.get(name))).toArray();
    }
}
