package renfort.engine.training;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import renfort.api.Ending;
import renfort.api.Model;
import renfort.engine.planning.Expectation;
import renfort.engine.planning.Solution;
import renfort.engine.results.Evaluation;
import renfort.engine.results.Grade;
import renfort.engine.results.GradeDetails;

/**
 * Brings the time limit into a grade.
 *
 * @param endless the grade if there were no limit
 * @param within the optimum within the limit; null if the user set none, or if it cost too much
 * @param exact the greedy episodes; null if they cost too much, and {@code played} then stands in
 */
record TimedGrading(
        World world,
        Grader.Optimum optimum,
        Grade endless,
        long limit,
        @Nullable Solution within,
        @Nullable Expectation exact,
        Evaluation played) {
    /** The limit binds if it moves the optimum, or the policy's value, by this share of the optimum. */
    private static final double BINDING = 1e-3;

    /** A policy is stranded if the limit cuts this share of its episodes, and the discount hides that from its value. */
    private static final double STRANDED = 0.01;

    Grade grade(boolean isLimited, double gamma) {
        Double value = endless.policyValue();
        Double best = endless.optimalValue();
        boolean bestWithoutLimit = value != null && best != null && Grade.gap(value, best) <= Grade.EXACT;
        List<String> warnings = endless.warnings();
        Long horizon = null;
        if (within != null && exact != null) {
            if (value == null
                    || best == null
                    || moves(best, within.startValue(), best)
                    || moves(value, exact.value(), best)) {
                value = exact.value();
                best = within.startValue();
                horizon = limit;
                warnings = optimum.unreachable();
            }
        } else if (isLimited && best != null && StrictMath.pow(gamma, (double) limit) > BINDING * BINDING) {
            warnings = Stream.concat(
                            warnings.stream(),
                            Stream.of("Graded as if there were no time limit, to save time; grade=true insists."))
                    .toList();
        }
        Map<String, Double> endings = exact == null ? sampledEndings() : exact.byName();
        var details = new GradeDetails(
                horizon,
                bestWithoutLimit,
                arrivalIfStranded(endings, horizon != null),
                exact == null ? null : exact.length(),
                exact == null ? Map.of() : endings);
        return new Grade(value, best, exact == null ? null : exact.meanReturn(), details, endless.hopeless(), warnings);
    }

    private static boolean moves(double from, double to, double optimum) {
        return Math.abs(to - from) > BINDING * (optimum == 0 ? 1 : Math.abs(optimum));
    }

    /** A world that names no success has a goal all the same if steps cost, and it is best somewhere to end without failing. */
    private boolean hasUnnamedGoal() {
        Solution solution = optimum.solution();
        return (exact == null ? played.meanReturn() : exact.meanReturn()) < 0
                && solution != null
                && world
                        .plugin()
                        .call("while its model was read", () -> solution.bestEndings((Model) world.environment()))
                        .stream()
                        .anyMatch(ending -> ending.kind() != Ending.Kind.FAILURE);
    }

    private Map<String, Double> sampledEndings() {
        return played.endings().entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, each -> (double) each.getValue() / (double) played.episodes()));
    }

    private @Nullable Double arrivalIfStranded(Map<String, Double> endings, boolean binds) {
        double cut = endings.getOrDefault(Ending.TIME_LIMIT, 0.0);
        double arrival;
        if (!world.successes().isEmpty()) {
            // Where no success can be had, as against a perfect opponent, ending the episode is all that can be asked.
            arrival = endless.hopeless() && cut <= STRANDED
                    ? 1
                    : world.successes().stream()
                            .mapToDouble(name -> endings.getOrDefault(name, 0.0))
                            .sum();
        } else {
            arrival = cut > STRANDED && hasUnnamedGoal() ? 1 - cut : 1;
        }
        return arrival <= Grade.EXACT
                ? Double.valueOf(0)
                : !binds && cut > STRANDED && arrival < 1 ? Double.valueOf(arrival) : null;
    }
}
