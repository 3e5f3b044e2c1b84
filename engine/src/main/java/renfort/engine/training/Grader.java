package renfort.engine.training;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;
import renfort.api.Model;
import renfort.engine.experiment.RunSettings;
import renfort.engine.planning.Mdp;
import renfort.engine.planning.Planner;
import renfort.engine.planning.Solution;
import renfort.engine.planning.Unsolvable;
import renfort.engine.results.Grade;

/** Solves the worlds of one experiment, once for all seeds that share one, and compares policies with the optimum. */
public final class Grader {
    private static final int MOST_STATES_UNASKED = 200_000;
    private static final int MOST_STATES = 10_000_000;

    /**
     * A world's optimum, or the reason why it has none.
     *
     * @param unreachable says so if no success can be reached from some start
     */
    public record Optimum(@Nullable Solution solution, String refusal, List<String> unreachable) {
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

    public Grader(RunSettings.Grading grading, Interruption interruption) {
        this.grading = grading;
        this.interruption = interruption;
    }

    public Grade grade(Agent agent) {
        if (grading == RunSettings.Grading.FALSE
                || agent.world().ability(Model.class).isEmpty()) {
            return Grade.NONE;
        }
        Optimum optimum = optimum(agent.world(), agent.gamma());
        List<String> warnings = new ArrayList<>(optimum.unreachable);
        boolean hopeless = !warnings.isEmpty();
        Solution solution = optimum.solution;
        if (solution == null) {
            warnings.add("Not graded: " + optimum.refusal + ".");
            return new Grade(null, null, hopeless, warnings);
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
        return new Grade(Double.isFinite(value) ? value : null, solution.startValue(), hopeless, warnings);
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
            }
            return shared;
        }
    }

    public Optimum solve(World world, double gamma, Planner.Method method) {
        boolean asked = grading == RunSettings.Grading.TRUE;
        return world.plugin().call("while its model was read", () -> {
            Mdp mdp;
            try {
                int limit = asked ? MOST_STATES : MOST_STATES_UNASKED;
                mdp = new Mdp((Model) world.environment(), world.problem(), limit, interruption::check);
            } catch (Unsolvable e) {
                return new Optimum(null, e.getMessage() + (asked ? "" : "; grade=true insists"), List.of());
            }
            List<String> unreachable = unreachable(world, mdp);
            try {
                return new Optimum(Planner.solve(mdp, gamma, method, interruption::check), "", unreachable);
            } catch (Unsolvable e) {
                return new Optimum(null, String.valueOf(e.getMessage()), unreachable);
            }
        });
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
