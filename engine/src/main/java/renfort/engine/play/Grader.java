package renfort.engine.play;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import renfort.api.ActionValues;
import renfort.api.Ending;
import renfort.api.Model;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.monitor.Interruption;
import renfort.engine.planning.BestGain;
import renfort.engine.planning.Expectation;
import renfort.engine.planning.Gains;
import renfort.engine.planning.Horizon;
import renfort.engine.planning.Mdp;
import renfort.engine.planning.Planner;
import renfort.engine.planning.Solution;
import renfort.engine.planning.TargetValues;
import renfort.engine.planning.Unsolvable;
import renfort.engine.planning.WorkLimit;
import renfort.engine.results.Evaluation;
import renfort.engine.results.ExactScores;
import renfort.engine.results.Grade;
import renfort.engine.results.PolicyScore;
import renfort.engine.world.Player;
import renfort.engine.world.World;

/** Solves the worlds of one experiment, once for all seeds that share one, and compares policies with the optimum. */
public final class Grader {
    private static final int MOST_STATES_UNASKED = 200_000;
    /** About two seconds of work. */
    private static final long MOST_OPERATIONS_UNASKED = 1_000_000_000;

    static final long MOST_OPERATIONS_A_SEED = MOST_OPERATIONS_UNASKED / 5;
    private static final int MOST_STATES = 10_000_000;

    /** For the best return, which only regret needs. */
    private static final long MOST_OPERATIONS_FOR_REGRET = MOST_OPERATIONS_UNASKED / 10;

    private final RunSettings.Grading grading;
    private final Interruption interruption;
    private final Optima optima = new Optima();

    public Grader(RunSettings.Grading grading, Interruption interruption) {
        this.grading = grading;
        this.interruption = interruption;
    }

    /** Plays a policy, then grades it. */
    public PolicyScore score(FrozenPolicy policy, Experiment experiment, long episodes) {
        Evaluation played = Evaluator.evaluate(policy, episodes, interruption);
        return new PolicyScore(played, grade(policy, experiment, played));
    }

    /** Grades a policy as if episodes had no time limit. */
    public Grade grade(FrozenPolicy policy) {
        if (!applies(policy)) {
            return inGame(policy.world(), policy.sides(), policy.gamma());
        }
        if (policy.world().isContinuing()) {
            return byGain(policy);
        }
        return policy.predicts() ? asPrediction(policy) : endless(policy, optimum(policy.world(), policy.gamma()));
    }

    /** Grades some players of a game by their exploitability, if it has one. */
    public Grade inGame(World world, Map<Integer, Player> sides, double gamma) {
        return world.plugin().call("while its model was read", () -> {
            Optional<Exploitability> exact = world.turns()
                    .filter(game -> grading != RunSettings.Grading.FALSE)
                    .flatMap(game -> Exploitability.in(game, mostStates(), ifTooLarge(), interruption::check));
            try {
                return exact.isEmpty()
                        ? Grade.NONE
                        : new Grade(ExactScores.NONE.exploitedBy(exact.get().of(sides, gamma)), false, List.of());
            } catch (Unsolvable e) {
                return Grade.none(List.of("Not graded: " + e.getMessage() + "."));
            }
        });
    }

    /** Grades a policy under an experiment's time limit. {@code played} stands in where exact episodes cost too much. */
    public Grade grade(FrozenPolicy policy, Experiment experiment, Evaluation played) {
        if (!applies(policy) || policy.predicts()) {
            return grade(policy);
        }
        if (policy.world().isContinuing()) {
            return withIdleGoal(byGain(policy), policy.world().successes(), played);
        }
        Planned<Mdp> walked = walk(policy.world());
        Planned<Solution> optimum = optimum(policy.world(), walked, policy.gamma());
        Grade endless = endless(policy, optimum);
        Mdp mdp = walked.result();
        if (mdp == null) {
            return endless;
        }
        long limit = Evaluator.timeLimit(experiment);
        if ((double) played.endings().getOrDefault(Ending.TIME_LIMIT, 0L) * (double) limit > (double) played.steps()) {
            return warned(
                    endless,
                    "This world cuts episodes itself, which its model does not tell, so it is graded as if they had no limit. Set max-steps to its own limit.");
        }
        Supplier<@Nullable Solution> within = () -> optima.get(
                        policy.world(),
                        List.of("within", policy.gamma(), limit),
                        () -> walked.then(own -> Horizon.solve(
                                own, policy.gamma(), limit, optimum.result(), effort(MOST_OPERATIONS_UNASKED))))
                .result();
        double[] shares = policy.read("while it was graded", learner -> Expectation.greedyShares(mdp, learner));
        Expectation exact = policy.world().plugin().call("while its model was read", () -> {
            try {
                Model model = policy.world().as(Model.class);
                return Expectation.of(mdp, model, shares, policy.gamma(), limit, effort(MOST_OPERATIONS_A_SEED));
            } catch (Unsolvable e) {
                return null;
            }
        });
        Grade timed = new TimedGrading(policy.world(), optimum, endless, limit, exact, played)
                .grade(
                        experiment.get(RunSettings.MAX_STEPS).isPresent() ? Optional.of(within) : Optional.empty(),
                        policy.gamma());
        var best = new ExactScores.Undiscounted(bestReturn(policy.world(), walked, limit), null, null);
        return new Grade(timed.exact().with(best), timed.hopeless(), timed.warnings());
    }

    private @Nullable Double bestReturn(World world, Planned<Mdp> walked, long limit) {
        long most = insists() ? 100 * MOST_OPERATIONS_FOR_REGRET : MOST_OPERATIONS_FOR_REGRET;
        return optima.get(
                        world,
                        List.of("return", limit),
                        () -> walked.then(
                                mdp -> Horizon.solve(mdp, 1, limit, null, new WorkLimit(most, interruption::check))
                                        .startValue()))
                .result();
    }

    private Grade byGain(FrozenPolicy policy) {
        Planned<Mdp> walked = walk(policy.world());
        Planned<Double> best = optima.get(
                policy.world(),
                List.of("gain"),
                () -> walked.then(
                        mdp -> BestGain.solve(mdp, interruption::check).startValue()));
        return best.then(optimum -> {
                    Mdp mdp = requireNonNull(walked.result());
                    double[] shares =
                            policy.read("while it was graded", learner -> Expectation.greedyShares(mdp, learner));
                    return new ExactScores.Undiscounted(
                            null,
                            new Gains(mdp, shares, interruption::check).startValue(),
                            policy.predicts() ? null : optimum);
                })
                .grade(ExactScores.NONE::with);
    }

    /** By the gain, a goal that pays no more than any step is worth nothing, which may not be what its user means. */
    private static Grade withIdleGoal(Grade grade, List<String> successes, Evaluation played) {
        if (successes.isEmpty()
                || grade.exact().optimum() == null
                || grade.exact().fallsShort()
                || !Collections.disjoint(successes, played.endings().keySet())) {
            return grade;
        }
        String idle = "The greedy policy never reached the " + String.join(" or ", successes)
                + ", which adds nothing to the reward a step. Pay more for it, or set criterion=discounted.";
        return warned(grade, idle);
    }

    private static Grade warned(Grade grade, String warning) {
        return new Grade(
                grade.exact(),
                grade.hopeless(),
                Stream.concat(grade.warnings().stream(), Stream.of(warning)).toList());
    }

    private Grade asPrediction(FrozenPolicy policy) {
        Planned<Solution> values =
                policy.read("while it was graded", target -> ofTarget(policy.world(), target, policy.gamma()));
        return values.grade(exact -> policy.readEstimates(
                "while it was graded",
                learned -> ExactScores.of(null, exact.startValue(), null, null)
                        .with(new ExactScores.Prediction(exact.atStart(learned), exact.error(learned)))));
    }

    private boolean applies(FrozenPolicy policy) {
        return grading != RunSettings.Grading.FALSE && policy.world().has(Model.class);
    }

    private Grade endless(FrozenPolicy policy, Planned<Solution> optimum) {
        Solution solution = optimum.result();
        if (solution == null) {
            return optimum.grade(none -> ExactScores.NONE);
        }
        List<String> warnings = new ArrayList<>(optimum.unreachable());
        boolean hopeless = !warnings.isEmpty();
        double value = policy.read("while it was graded", learner -> {
            try {
                double exact = solution.greedyValue(learner, interruption::check);
                if (Double.isNaN(exact)) {
                    warnings.add("The greedy policy may never end its episode, so with gamma=1 it has no value.");
                }
                return exact;
            } catch (Unsolvable e) {
                warnings.add("Not graded: " + e.getMessage() + ".");
                return Double.NaN;
            }
        });
        return new Grade(
                ExactScores.endless(Double.isFinite(value) ? value : null, solution.startValue()), hopeless, warnings);
    }

    /** The optimum of a world that has a {@link Model}. */
    public Planned<Solution> optimum(World world, double gamma) {
        return optimum(world, walk(world), gamma);
    }

    private Planned<Solution> optimum(World world, Planned<Mdp> walked, double gamma) {
        return optima.get(
                world,
                List.of("optimum", gamma),
                () -> walked.then(
                        mdp -> Planner.solve(mdp, gamma, Planner.Method.VALUE_ITERATION, interruption::check)));
    }

    /** The values of a target policy, in the states that it meets. */
    public Planned<Solution> ofTarget(World world, ActionValues target, double gamma) {
        return walk(world).then(mdp -> TargetValues.whereItGoes(mdp, target, gamma, interruption::check));
    }

    /** For a curve of the greedy policy. Whether there is one does not depend on {@code grade}, which changes no result. */
    public Optional<ExactScorer> scorer(World world, long timeLimit) {
        return Optional.ofNullable(world.has(Model.class) ? walk(world).result() : null)
                .filter(mdp -> mdp.size() <= MOST_STATES_UNASKED)
                .map(mdp -> new ExactScorer(mdp, timeLimit));
    }

    /** The states that a world's {@link Model} can reach. */
    public Planned<Mdp> walk(World world) {
        return optima.get(
                world,
                List.of("walk"),
                () -> world.plugin().call("while its model was read", () -> {
                    try {
                        var mdp = new Mdp(world.as(Model.class), world.problem(), mostStates(), interruption::check);
                        return new Planned<>(mdp, "", unreachable(world, mdp));
                    } catch (Unsolvable e) {
                        return new Planned<Mdp>(null, e.getMessage() + ifTooLarge(), List.of());
                    }
                }));
    }

    private boolean insists() {
        return grading == RunSettings.Grading.TRUE;
    }

    private int mostStates() {
        return insists() ? MOST_STATES : MOST_STATES_UNASKED;
    }

    private String ifTooLarge() {
        return insists() ? "" : "; grade=true insists";
    }

    private WorkLimit effort(long unasked) {
        return new WorkLimit(insists() ? Long.MAX_VALUE : unasked, interruption::check);
    }

    private static List<String> unreachable(World world, Mdp mdp) {
        int[] hopeless = world.successes().isEmpty() ? new int[0] : mdp.hopelessStarts();
        if (hopeless.length == 0) {
            return List.of();
        }
        String where = hopeless.length == mdp.startCount()
                ? "the start"
                : hopeless.length + " of the " + mdp.startCount() + " starts, such as "
                        + world.problem().space().name(hopeless[0]);
        return List.of("The " + String.join(" or ", world.successes()) + " cannot be reached from " + where
                + ", whatever the agent does.");
    }
}
