package renfort.engine.audit;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import renfort.api.Space;
import renfort.api.kit.StateIndex;

/**
 * Looks for a {@link Clue}. For each state, action, outcome and clue it forms the 2×2 table of the clue against the
 * outcome, and keeps the m tables whose expected counts are all 5 or more. A table convicts if G > 2 ln(1000 m), and
 * the clue moves the outcome's frequency by 0.05 or more.
 */
final class ClueSearch {
    /** Only the most visited states can be an "earlier" clue, so that a large space stays cheap. */
    private static final int MOST_LANDMARKS = 512;

    private static final double LEAST_EXPECTED = 5;
    private static final double LEAST_SHIFT = 0.05;
    /** A pair tried less often has no table with those expected counts. */
    private static final int LEAST_TRIES = 20;

    /** A step, and the landmarks that its episode had met before it. */
    private record Sample(PerceptionLog.Step step, BitSet met) {}

    private final PerceptionLog log;
    private final List<Integer> landmarks;
    private long tables;
    private long testable;
    private double strongest;
    private @Nullable Clue suspect;

    ClueSearch(PerceptionLog log, Runnable interrupted) {
        this.log = log;
        landmarks = log.steps.stream()
                .collect(Collectors.groupingBy(PerceptionLog.Step::state, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<Integer, Long>comparingByValue().reversed())
                .limit(MOST_LANDMARKS)
                .map(Map.Entry::getKey)
                .toList();
        for (List<Sample> samples : byPair()) {
            interrupted.run();
            if (samples.size() >= LEAST_TRIES) {
                testable += samples.size();
                examine(samples);
            }
        }
    }

    Optional<Clue> clue() {
        return Optional.ofNullable(suspect).filter(clue -> strongest > 2 * StrictMath.log(1000.0 * (double) tables));
    }

    /** Whether finding no clue means something: most steps were in pairs tried often enough to be tested. */
    boolean hasEnoughData() {
        return testable > 0 && testable >= 0.8 * log.steps.size();
    }

    private Collection<List<Sample>> byPair() {
        var index = new StateIndex();
        landmarks.forEach(index::add);
        Map<Long, List<Sample>> pairs = new LinkedHashMap<>();
        var met = new BitSet();
        for (PerceptionLog.Step step : log.steps) {
            met = step.isFirst() ? new BitSet() : met;
            pairs.computeIfAbsent(PerceptionLog.key(step.state(), step.action()), key -> new ArrayList<>())
                    .add(new Sample(step, met));
            int landmark = index.find(step.state());
            if (landmark >= 0 && !met.get(landmark)) {
                met = (BitSet) met.clone();
                met.set(landmark);
            }
        }
        return pairs.values();
    }

    private void examine(List<Sample> samples) {
        Map<Integer, List<Sample>> byOutcome = samples.stream()
                .collect(Collectors.groupingBy(sample -> sample.step.outcome(), TreeMap::new, Collectors.toList()));
        if (byOutcome.size() == 1) {
            return;
        }
        int[] met = countMet(samples);
        Map<Integer, Long> states = count(samples, PerceptionLog.Step::previous);
        Map<Integer, Long> actions = count(samples, PerceptionLog.Step::previousAction);
        for (List<Sample> group : byOutcome.values()) {
            if (group.size() >= 2 * LEAST_EXPECTED) {
                int[] metHere = countMet(group);
                Map<Integer, Long> statesHere = count(group, PerceptionLog.Step::previous);
                Map<Integer, Long> actionsHere = count(group, PerceptionLog.Step::previousAction);
                states.forEach((state, count) -> weigh(
                        group,
                        samples.size(),
                        count,
                        statesHere.getOrDefault(state, 0L),
                        Clue.Past.PREVIOUS_STATE,
                        state));
                actions.forEach((action, count) -> weigh(
                        group,
                        samples.size(),
                        count,
                        actionsHere.getOrDefault(action, 0L),
                        Clue.Past.PREVIOUS_ACTION,
                        action));
                for (int i = 0; i < met.length; i++) {
                    weigh(group, samples.size(), met[i], metHere[i], Clue.Past.EARLIER_STATE, landmarks.get(i));
                }
            }
        }
    }

    private int[] countMet(List<Sample> samples) {
        int[] counts = new int[landmarks.size()];
        samples.forEach(sample -> sample.met.stream().forEach(landmark -> counts[landmark]++));
        return counts;
    }

    private static Map<Integer, Long> count(List<Sample> samples, Function<PerceptionLog.Step, Integer> clue) {
        return samples.stream()
                .filter(sample -> !sample.step.isFirst())
                .collect(Collectors.groupingBy(sample -> clue.apply(sample.step), TreeMap::new, Collectors.counting()));
    }

    private void weigh(List<Sample> outcome, double all, double clued, double both, Clue.Past past, int subject) {
        double hits = outcome.size();
        if (Math.min(clued, all - clued) * Math.min(hits, all - hits) / all < LEAST_EXPECTED) {
            return;
        }
        tables++;
        double with = both / clued;
        double without = (hits - both) / (all - clued);
        if (Math.abs(with - without) < LEAST_SHIFT) {
            return;
        }
        double g = term(both, clued * hits / all)
                + term(clued - both, clued * (all - hits) / all)
                + term(hits - both, (all - clued) * hits / all)
                + term(all - clued - hits + both, (all - clued) * (all - hits) / all);
        if (g > strongest) {
            PerceptionLog.Step step = outcome.get(0).step;
            Space space = log.problem.space();
            strongest = g;
            suspect = new Clue(
                    space.name(step.state()),
                    log.problem.actions().get(step.action()),
                    log.outcomeName(step.outcome()),
                    past,
                    past == Clue.Past.PREVIOUS_ACTION ? log.problem.actions().get(subject) : space.name(subject),
                    with,
                    without);
        }
    }

    private static double term(double observed, double expected) {
        return observed == 0 ? 0 : 2 * observed * StrictMath.log(observed / expected);
    }
}
