package renfort.engine.checks;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import renfort.api.Ending;
import renfort.api.Model;
import renfort.api.setting.Numbers;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.catalog.PluginThread;
import renfort.engine.checks.CheckedRandomPlay.Move;
import renfort.engine.checks.CheckedRandomPlay.Outcome;

/**
 * Compares what random play met with what the model says. A model may give a reward's mean in place of its every
 * value, so rewards are compared by their means.
 */
final class ModelCheck {
    /** By Chernoff's bound, chance alone makes a count this surprising less than once in e^25 tries. */
    private static final double SURPRISE = 25;

    private record Pair(int state, int action) {}

    private record Result(int next, @Nullable Ending ending) {}

    private ModelCheck() {}

    static void run(CheckedRandomPlay player, List<Move> moves) {
        Map<Pair, List<Outcome>> seen = new LinkedHashMap<>();
        moves.forEach(move -> seen.computeIfAbsent(new Pair(move.state(), move.action()), pair -> new ArrayList<>())
                .add(move.outcome()));
        var model = player.world.as(Model.class);
        seen.forEach((pair, outcomes) -> {
            PluginThread.progress();
            Map<Outcome, Double> said = new LinkedHashMap<>();
            String where;
            if (pair.action < 0) {
                where = "reset()";
                model.starts((chance, state) -> said.merge(new Outcome(state, 0, null), chance, Double::sum));
            } else {
                where = "'" + player.world.problem().actions().get(pair.action) + "' in " + player.name(pair.state);
                model.outcomes(
                        pair.state,
                        pair.action,
                        (chance, next, reward, ending) ->
                                said.merge(new Outcome(next, reward, ending), chance, Double::sum));
            }
            compareChances(player, where, said, outcomes);
            compareRewards(where, said, outcomes);
        });
    }

    private static void compareChances(
            CheckedRandomPlay player, String where, Map<Outcome, Double> said, List<Outcome> outcomes) {
        double total = said.values().stream().mapToDouble(Double::doubleValue).sum();
        Findings.require(
                Math.abs(total - 1) < 1e-9,
                "For " + where + " the model's probabilities add up to " + total + ", not 1.");
        Map<Result, Double> chances = new LinkedHashMap<>();
        outcomes.forEach(outcome -> chances.put(result(outcome), 0.0));
        said.forEach((outcome, chance) -> chances.merge(result(outcome), chance, Double::sum));
        Map<Result, Long> counts =
                outcomes.stream().collect(Collectors.groupingBy(ModelCheck::result, Collectors.counting()));
        chances.forEach((result, chance) -> {
            long count = counts.getOrDefault(result, 0L);
            if (outcomes.size() * divergence((double) count / outcomes.size(), Math.min(1, chance)) > SURPRISE) {
                String target =
                        result.ending == null ? player.name(result.next) : "the ending '" + result.ending.name() + "'";
                throw new PluginFailure.Breach(where + " led to " + target + " " + count + " times in "
                        + outcomes.size() + ", but the model gives that the chance " + Numbers.round(chance, 4)
                        + ". The model and the sampling must follow the same rules.");
            }
        });
    }

    private static void compareRewards(String where, Map<Outcome, Double> said, List<Outcome> outcomes) {
        double expected = said.entrySet().stream()
                .mapToDouble(each -> each.getKey().reward() * each.getValue())
                .sum();
        DoubleSummaryStatistics range = Stream.concat(said.keySet().stream(), outcomes.stream())
                .mapToDouble(Outcome::reward)
                .summaryStatistics();
        DoubleSummaryStatistics paid =
                outcomes.stream().mapToDouble(Outcome::reward).summaryStatistics();
        // A reward that never varies over many steps is not noise around a mean, so the model must list it.
        boolean unlisted = outcomes.size() >= 50
                && paid.getMin() == paid.getMax()
                && said.keySet().stream()
                        .noneMatch(
                                listed -> Math.abs(listed.reward() - paid.getMax()) <= 1e-9 * Math.abs(paid.getMax()));
        // Hoeffding's bound.
        double margin = (range.getMax() - range.getMin()) * Math.sqrt(SURPRISE / 2 / outcomes.size())
                + 1e-9 * Math.abs(expected);
        Findings.require(
                !unlisted && Math.abs(paid.getAverage() - expected) <= margin,
                where + " paid " + Numbers.round(paid.getAverage(), 4) + " on average, but the model expects "
                        + Numbers.round(expected, 4) + ". The model must pay what step() pays.");
    }

    /** Where an episode ends, the next state does not matter. */
    private static Result result(Outcome outcome) {
        return new Result(outcome.ending() == null ? outcome.next() : 0, outcome.ending());
    }

    /** Kullback and Leibler's, between two coins. */
    private static double divergence(double seen, double said) {
        return (seen == 0 ? 0 : seen * StrictMath.log(seen / said))
                + (seen == 1 ? 0 : (1 - seen) * StrictMath.log((1 - seen) / (1 - said)));
    }
}
