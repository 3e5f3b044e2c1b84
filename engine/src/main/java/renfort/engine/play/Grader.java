package renfort.engine.play;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;
import renfort.api.Model;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.monitor.Interruption;
import renfort.engine.planning.Expectation;
import renfort.engine.planning.Horizon;
import renfort.engine.planning.Mdp;
import renfort.engine.planning.Planner;
import renfort.engine.planning.Solution;
import renfort.engine.planning.Unsolvable;
import renfort.engine.planning.WorkLimit;
import renfort.engine.results.Evaluation;
import renfort.engine.results.Grade;
import renfort.engine.tabular.Agent;
import renfort.engine.world.World;

/** Solves the worlds of one experiment, once for all seeds that share one, and compares policies with the optimum. */
public final class Grader {
    private static final int MOST_STATES_UNASKED = 200_000;
    /** About two seconds of work. */
    private static final long MOST_OPERATIONS_UNASKED = 1_000_000_000;

    private static final long MOST_OPERATIONS_A_SEED = MOST_OPERATIONS_UNASKED / 5;
    private static final int MOST_STATES = 10_000_000;

    /**
     * A world's optimum, or the reason why it has none.
     *
     * @param mdp null if the world is too large
     * @param unreachable says so if no success can be reached from some start
     */
    public record Optimum(@Nullable Mdp mdp, @Nullable Solution solution, String refusal, List<String> unreachable) {
        /** The solution, or a refusal in the name of a command or setting. */
        public Solution orRefuse(String user) {
            if (solution == null) {
                String also = unreachable.isEmpty() ? "" : ". " + String.join(" ", unreachable);
                throw new InputException(user + ": " + refusal + also);
            }
            return solution;
        }
    }

    private final RunSettings.Grading grading;
    private final Interruption interruption;
    private @Nullable Optimum shared;
    private double sharedGamma;
    private final Map<Long, Optimum> sharedWithin = new HashMap<>();

    public Grader(RunSettings.Grading grading, Interruption interruption) {
        this.grading = grading;
        this.interruption = interruption;
    }

    /** Grades a policy as if episodes had no time limit. */
    public Grade grade(Agent agent) {
        return applies(agent) ? endless(agent, optimum(agent.world(), agent.gamma())) : Grade.NONE;
    }

    /** Grades a policy under an experiment's time limit. {@code played} stands in where exact episodes cost too much. */
    public Grade grade(Agent agent, Experiment experiment, Evaluation played) {
        if (!applies(agent)) {
            return Grade.NONE;
        }
        Optimum optimum = optimum(agent.world(), agent.gamma());
        Grade endless = endless(agent, optimum);
        Mdp mdp = optimum.mdp;
        if (mdp == null) {
            return endless;
        }
        long limit = Evaluator.timeLimit(experiment);
        Supplier<@Nullable Solution> within = () -> within(optimum, agent, limit).solution;
        double[] shares = agent.read("while it was graded", learner -> Expectation.greedyShares(mdp, learner));
        Expectation exact = agent.world().plugin().call("while its model was read", () -> {
            try {
                return Expectation.of(
                        mdp,
                        (Model) agent.world().environment(),
                        shares,
                        agent.gamma(),
                        limit,
                        effort(MOST_OPERATIONS_A_SEED));
            } catch (Unsolvable e) {
                return null;
            }
        });
        return new TimedGrading(agent.world(), optimum, endless, limit, exact, played)
                .grade(
                        experiment.get(RunSettings.MAX_STEPS).isPresent() ? Optional.of(within) : Optional.empty(),
                        agent.gamma());
    }

    private boolean applies(Agent agent) {
        return grading != RunSettings.Grading.FALSE
                && agent.world().ability(Model.class).isPresent();
    }

    private Grade endless(Agent agent, Optimum optimum) {
        List<String> warnings = new ArrayList<>(optimum.unreachable);
        boolean hopeless = !warnings.isEmpty();
        Solution solution = optimum.solution;
        if (solution == null) {
            warnings.add("Not graded: " + optimum.refusal + ".");
            return new Grade(null, null, null, null, hopeless, warnings);
        }
        double value = agent.read("while it was graded", learner -> {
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
        return new Grade(Double.isFinite(value) ? value : null, solution.startValue(), null, null, hopeless, warnings);
    }

    /** The optimum of a world that has a {@link Model}. */
    public Optimum optimum(World world, double gamma) {
        if (world.generated()) {
            return solve(world, gamma, Planner.Method.VALUE_ITERATION);
        }
        synchronized (this) {
            if (shared == null || sharedGamma != gamma) {
                shared = solve(world, gamma, Planner.Method.VALUE_ITERATION);
                sharedGamma = gamma;
                sharedWithin.clear();
            }
            return shared;
        }
    }

    private Optimum within(Optimum endless, Agent agent, long steps) {
        Supplier<Optimum> solved = () -> plan(
                requireNonNull(endless.mdp),
                endless.unreachable,
                mdp -> Horizon.solve(mdp, agent.gamma(), steps, endless.solution, effort(MOST_OPERATIONS_UNASKED)));
        synchronized (this) {
            if (endless.equals(shared)) {
                return sharedWithin.computeIfAbsent(steps, unused -> solved.get());
            }
        }
        return solved.get();
    }

    public Optimum solve(World world, double gamma, Planner.Method method) {
        return plan(world, mdp -> Planner.solve(mdp, gamma, method, interruption::check));
    }

    /** The best within some steps. */
    public Optimum solve(World world, double gamma, long steps) {
        return plan(world, mdp -> Horizon.solve(mdp, gamma, steps, null, effort(MOST_OPERATIONS_UNASKED)));
    }

    @FunctionalInterface
    private interface Planning {
        Solution of(Mdp mdp) throws Unsolvable;
    }

    private Optimum plan(World world, Planning planning) {
        boolean asked = grading == RunSettings.Grading.TRUE;
        return world.plugin().call("while its model was read", () -> {
            Mdp mdp;
            try {
                int limit = asked ? MOST_STATES : MOST_STATES_UNASKED;
                mdp = new Mdp((Model) world.environment(), world.problem(), limit, interruption::check);
            } catch (Unsolvable e) {
                return new Optimum(null, null, e.getMessage() + (asked ? "" : "; grade=true insists"), List.of());
            }
            return plan(mdp, unreachable(world, mdp), planning);
        });
    }

    private static Optimum plan(Mdp mdp, List<String> unreachable, Planning planning) {
        try {
            return new Optimum(mdp, planning.of(mdp), "", unreachable);
        } catch (Unsolvable e) {
            return new Optimum(mdp, null, String.valueOf(e.getMessage()), unreachable);
        }
    }

    private WorkLimit effort(long unasked) {
        return new WorkLimit(grading == RunSettings.Grading.TRUE ? Long.MAX_VALUE : unasked, interruption::check);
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
