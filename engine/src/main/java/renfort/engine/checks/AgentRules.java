package renfort.engine.checks;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import renfort.api.ExplorerProvider;
import renfort.api.LearnerProvider;
import renfort.api.Problem;
import renfort.api.setting.Numbers;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.PluginThread;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.monitor.Interruption;
import renfort.engine.play.Grader;
import renfort.engine.results.Budget;
import renfort.engine.results.Grade;
import renfort.engine.results.Learned;
import renfort.engine.results.ValueTable;
import renfort.engine.tabular.TabularTraining;
import renfort.engine.world.Compatibility;
import renfort.engine.world.World;

/** The rules for learners and explorers, tried on the {@link ProbeCorridor} with the default of the other. */
final class AgentRules {
    private static final int EPISODES = 300;
    private static final int EPISODES_TO_SOLVE = 4000;
    private static final String USE_TARGET =
            "Check the signs, that the target uses the next state and gamma, and that the update lands on the state and action just played.";
    private static final String USE_ENDING =
            "When step.ended(), the target is the reward alone, whatever the next state is.";
    private static final String USE_LIMIT = "When an episode's last step has no ending, bootstrap from its next state.";
    private static final String USE_GAMMA = "Multiply what follows a step by step.gamma(). If it is meant to maximise"
            + " something else, such as the average reward, have its provider's maximisesReturn() return false.";

    private final Plugin plugin;
    private final Draft draft;
    private final Catalog catalog;
    private final Interruption interruption;
    private final Experiment experiment;
    // The outcome of a plain training, which the other trainings must match.
    private String reference = "";

    AgentRules(Plugin plugin, Draft own, Catalog installed, Interruption interruption) {
        this.plugin = plugin;
        this.interruption = interruption;
        catalog = installed
                .with(new ProbeCorridor())
                .with(ProbeFork.COSTS, ProbeFork.ENDING, ProbeFork.TIME_LIMIT, ProbeFork.DELAY);
        draft = Draft.parse("env=" + ProbeCorridor.ID, "gamma=0.9", "episodes=" + EPISODES_TO_SOLVE)
                .with(own.settings());
        experiment = Experiment.resolve(draft, catalog);
    }

    void check(Findings findings) {
        if (!findings.check("it trains, and honours legal actions", this::plainTraining)) {
            return;
        }
        if (findings.check(
                "the same seed gives the same result",
                () -> outcome(trained(fresh(0), EPISODES)).equals(reference),
                "Two trainings from the same seed differ. " + PluginCheck.HIDDEN_CHANCE)) {
            findings.check("instances share no state", this::independent);
            findings.check("what it saves resumes identically", this::resumes);
            if (plugin.kind() == Kind.LEARNER) {
                findings.check("reading a row changes nothing", this::readOnly);
            } else {
                findings.check(
                        "its probabilities are those of its choices, and asking changes nothing", this::probabilities);
            }
        }
        if (plugin.kind() == Kind.LEARNER) {
            checkLearning(findings);
        }
    }

    /** Each tiny world points to one mistake only if the rules before it hold. */
    private void checkLearning(Findings findings) {
        boolean maximises = ((LearnerProvider) plugin.provider()).maximisesReturn();
        if (maximises && !findings.check("gamma changes what it learns", this::heedsGamma)) {
            return;
        }
        boolean solves = findings.check("it solves a tiny problem", () -> solves(ProbeCorridor.ID, USE_TARGET));
        if (!solves || !maximises) {
            return;
        }
        boolean costs = findings.check(
                "it copes with values below 0",
                () -> solves(
                        ProbeFork.COSTS.id(), "A max must start from negative infinity, not from 0; QTable.max does."));
        boolean endings = findings.check("nothing follows an ending", () -> solves(ProbeFork.ENDING.id(), USE_ENDING));
        boolean limits =
                findings.check("a time limit is not an ending", () -> solves(ProbeFork.TIME_LIMIT.id(), USE_LIMIT));
        if (costs && endings && limits) {
            String advice = "With gamma=0.5, a reward two steps later counts for a quarter. " + USE_GAMMA;
            findings.check("it discounts each step by gamma", () -> solves(ProbeFork.DELAY.id(), advice, "gamma=0.5"));
        }
    }

    private void heedsGamma() {
        Findings.require(
                !rows(trained(fresh(changed("gamma=0.5"), 0), EPISODES)).equals(rows(trained(fresh(0), EPISODES))),
                "It learns the same values with gamma=0.5 as with gamma=0.9. " + USE_GAMMA);
    }

    private Experiment changed(String... settings) {
        return Experiment.resolve(draft.with(settings), catalog);
    }

    private TabularTraining fresh(long seed) {
        return fresh(experiment, seed);
    }

    /** The probes hold nothing, so their worlds need no closing. */
    private TabularTraining fresh(Experiment of, long seed) {
        World world = World.build(of, seed);
        Compatibility.checkTraining(of, world, catalog);
        return new TabularTraining(of, world, seed, null);
    }

    private static TabularTraining trained(TabularTraining training, int episodes) {
        advance(training, Long.MAX_VALUE, episodes);
        return training;
    }

    /** Trains a step at a time, so that a slow plugin is not taken for one that never returns. */
    static void advance(TabularTraining training, long untilStep, long untilEpisode) {
        for (long before = -1; before < training.steps(); ) {
            PluginThread.progress();
            before = training.steps();
            training.advance(Math.min(untilStep, before + 1), untilEpisode);
        }
    }

    /** Includes the rows, which a faulty {@code save} might leave out of the digest. */
    private static String outcome(TabularTraining training) {
        return Learned.digest(training.state()) + rows(training);
    }

    private static String rows(TabularTraining training) {
        return Arrays.deepToString(training.table().numbers().rows().toArray());
    }

    private void plainTraining() {
        TabularTraining training = trained(fresh(0), EPISODES);
        reference = outcome(training);
        ValueTable table = training.table();
        Problem problem = training.policy().world().problem();
        for (int row = 0; row < table.size(); row++) {
            for (int action = 0; action < problem.actionCount(); action++) {
                Findings.require(
                        Double.isFinite(table.value(row, action))
                                == problem.legal().isLegal(table.state(row), action),
                        "The row of state " + table.stateName(row)
                                + " has the wrong legal actions. Build rows from request.problem(), and load each with its own state.");
            }
        }
    }

    private void independent() {
        TabularTraining one = fresh(0);
        TabularTraining other = fresh(1);
        while (!one.hasReached(new Budget((long) EPISODES, null))) {
            advance(other, other.steps() + 1, Long.MAX_VALUE);
            one.advance(one.steps() + 1, EPISODES);
        }
        Findings.require(
                outcome(one).equals(reference),
                "Training a second instance changes the first. " + PluginCheck.SHARED_STATE);
    }

    private void resumes() {
        TabularTraining training = fresh(0);
        for (int episodes : new int[] {1, 7, 40, 150}) {
            byte[] saved = trained(training, episodes).state();
            training = fresh(0);
            try {
                training.restore(new DataInputStream(new ByteArrayInputStream(saved)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        Findings.require(
                outcome(trained(training, EPISODES)).equals(reference),
                "A training that was saved and restored differs from a straight one. Have save() write every field that outlives an episode, and restore() read them in the same order.");
    }

    private void readOnly() {
        TabularTraining training = fresh(0);
        while (!training.hasReached(new Budget((long) EPISODES, null))) {
            advance(training, training.steps() + 1, EPISODES);
            training.table();
        }
        Findings.require(
                outcome(training).equals(reference),
                "Looking at the values changes the training. row() must not draw from the generator, count a visit or update anything.");
    }

    private void probabilities() {
        var spy = new ExplorerSpy((ExplorerProvider) plugin.provider());
        Catalog spied = catalog.without(plugin::hasIdOf)
                .with(Plugin.of(spy, plugin.version(), plugin.source(), plugin.codeHash()));
        TabularTraining training = fresh(Experiment.resolve(draft, spied), 0);
        Findings.require(
                outcome(trained(training, EPISODES)).equals(reference),
                "Asking for probabilities changes the training. In probabilities(), use Rate.peek() and change no field.");
        trained(training, EPISODES_TO_SOLVE);
        spy.checkCounts();
    }

    private void solves(String world, String advice, String... settings) {
        Experiment tiny = Experiment.resolve(draft.with("env=" + world).with(settings), catalog);
        Grade grade = new Grader(RunSettings.Grading.TRUE, interruption)
                .grade(trained(fresh(tiny, 0), EPISODES_TO_SOLVE).policy());
        double value = requireNonNull(grade.exact().policyValue());
        double optimum = requireNonNull(grade.exact().optimalValue());
        Findings.require(
                value >= optimum - 0.01 * Math.abs(optimum),
                "In a tiny world (" + tiny.plugin(Slot.ENVIRONMENT).summary() + ") its greedy policy is worth "
                        + Numbers.round(value, 3) + ", not " + Numbers.round(optimum, 3) + ". " + advice);
    }
}
