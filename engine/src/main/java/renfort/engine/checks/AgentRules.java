package renfort.engine.checks;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import renfort.api.ExplorerProvider;
import renfort.api.LearnerProvider;
import renfort.api.Problem;
import renfort.api.setting.Numbers;
import renfort.api.vector.BatchLearnerProvider;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.monitor.Interruption;
import renfort.engine.play.Evaluator;
import renfort.engine.play.FrozenPolicy;
import renfort.engine.play.Grader;
import renfort.engine.results.ExactScores;
import renfort.engine.results.Grade;
import renfort.engine.results.Learned;
import renfort.engine.results.ValueTable;
import renfort.engine.tabular.TabularTraining;
import renfort.engine.training.SeedTraining;
import renfort.engine.world.Player;

/** The rules for learners and explorers, tried on the {@link ProbeCorridor} with the default of the other. */
final class AgentRules {
    private static final String USE_TARGET =
            "Check the signs, that the target uses the next state and gamma, and that the update lands on the state and action just played.";

    /** How to mend the classic mistakes, in the words of one interface. */
    private record Advice(String max, String ending, String limit, String gamma, String looking) {}

    private static final Advice FOR_TABLES = new Advice(
            "A max must start from negative infinity, not from 0; QTable.max does.",
            "When step.ended(), the target is the reward alone, whatever the next state is.",
            "When an episode's last step has no ending, bootstrap from its next state.",
            "Multiply what follows a step by step.gamma().",
            "row() must not draw from the generator, count a visit or update anything.");
    private static final Advice FOR_BATCHES = new Advice(
            "A max must start from negative infinity, not from 0; Observations.max does.",
            "Multiply what follows a step by its discount(), which is 0 at an ending.",
            "Bootstrap from after() even where last() is true: discount() says whether it counts. That takes an estimate of values, such as a critic.",
            "Multiply what follows a step by its discount().",
            "exploit() and rate() must not draw from the learner's generator, or change what it saves.");
    private static final String OTHER_AIM =
            " If it is meant to maximise something else, such as the average reward, have its provider's maximisesReturn() return false.";

    private final Plugin plugin;
    private final Interruption interruption;
    private final ProbeTrainings probes;
    private final Experiment experiment;
    private final long sample;
    private final Advice advice;
    // The outcome of a plain training, which the other trainings must match.
    private String reference = "";

    AgentRules(Plugin plugin, Draft own, Catalog installed, Interruption interruption) {
        this.plugin = plugin;
        this.interruption = interruption;
        probes = new ProbeTrainings(own, installed);
        experiment = probes.experiment();
        sample = probes.lengths.sample();
        advice = experiment.learnsInBatches() ? FOR_BATCHES : FOR_TABLES;
    }

    void check(Findings findings) {
        if (!findings.check("it trains, and honours legal actions", this::plainTraining)) {
            return;
        }
        if (findings.check(
                "the same seed gives the same result",
                () -> outcome(probes.trained(fresh(0), sample)).equals(reference),
                "Two trainings from the same seed differ. " + PluginCheck.HIDDEN_CHANCE)) {
            findings.check("instances share no state", this::independent);
            findings.check("what it saves resumes identically", this::resumes);
            if (plugin.kind() == Kind.LEARNER) {
                findings.check(
                        experiment.learnsInBatches() ? "exploiting changes nothing" : "reading a row changes nothing",
                        this::readOnly);
            } else {
                findings.check(
                        "its probabilities are those of its choices, and asking changes nothing", this::probabilities);
            }
        }
        if (experiment.playsEverySide()) {
            findings.check("it solves a tiny game", this::solvesGame);
        } else if (experiment.predicts()) {
            findings.check("it estimates a policy's values", this::estimates);
        } else if (plugin.kind() == Kind.LEARNER) {
            checkLearning(findings);
        }
    }

    /** Each tiny world points to one mistake only if the rules before it hold. */
    private void checkLearning(Findings findings) {
        boolean maximises = ((LearnerProvider) plugin.provider()).maximisesReturn();
        if (maximises
                && !experiment.learnsInBatches()
                && !findings.check("gamma changes what it learns", this::heedsGamma)) {
            return;
        }
        boolean solves = findings.check(
                "it solves a tiny problem",
                () -> solves(
                        ProbeCorridor.ID,
                        (experiment.learnsInBatches()
                                        ? "If it is worth 0, it settled for waiting, and must explore more. "
                                        : "")
                                + USE_TARGET));
        if (!solves || !maximises) {
            return;
        }
        boolean costs = findings.check("it copes with values below 0", () -> solves(ProbeFork.COSTS.id(), advice.max));
        boolean endings =
                findings.check("nothing follows an ending", () -> solves(ProbeFork.ENDING.id(), advice.ending));
        boolean limits =
                findings.check("a time limit is not an ending", () -> solves(ProbeFork.TIME_LIMIT.id(), advice.limit));
        if (costs && endings && limits) {
            String quarter =
                    "With gamma=0.5, a reward two steps later counts for a quarter. " + advice.gamma + OTHER_AIM;
            findings.check("it discounts each step by gamma", () -> solves(ProbeFork.DELAY.id(), quarter, "gamma=0.5"));
        }
        if (plugin.provider() instanceof BatchLearnerProvider batch) {
            if (batch.learnsActionValues()) {
                findings.check(
                        "no illegal action enters a target",
                        () -> solves(
                                ProbeMask.ID,
                                "Take the best of the legal actions of after(), as Observations.max does."));
            }
            if (batch.choosesRealActions()) {
                findings.check("it learns a real action", this::turnsTheDial);
            }
        }
    }

    private void estimates() {
        ExactScores exact = grader().grade(learned(experiment)).exact();
        double estimate = requireNonNull(exact.prediction().estimate());
        double value = requireNonNull(exact.policyValue());
        Findings.require(
                Math.abs(estimate - value) <= 0.1 * Math.abs(value),
                "In a tiny world, it values the start at " + Numbers.round(estimate, 3) + ", not "
                        + Numbers.round(value, 3) + ". " + USE_TARGET);
    }

    private void solvesGame() {
        FrozenPolicy policy = learned(experiment);
        Player both = policy.player(false);
        Grade grade = grader().inGame(policy.world(), Map.of(0, both, 1, both), 1);
        double gain = requireNonNull(grade.exact().exploitability());
        Findings.require(
                gain == 0,
                "In a tiny game (" + experiment.plugin(Slot.ENVIRONMENT).summary() + ") a best reply gains "
                        + Numbers.round(gain, 3)
                        + " against it. What a position is worth to one player, it costs the other.");
    }

    private void heedsGamma() {
        Findings.require(
                !rows(probes.trained(probes.fresh(probes.experiment("gamma=0.5"), 0), sample)
                                .save())
                        .equals(rows(probes.trained(fresh(0), sample).save())),
                "It learns the same values with gamma=0.5 as with gamma=0.9. " + advice.gamma + OTHER_AIM);
    }

    /** A new one each time, since a grader keeps the optimum of the first world that it meets. */
    private Grader grader() {
        return new Grader(RunSettings.Grading.TRUE, interruption);
    }

    private SeedTraining fresh(long seed) {
        return probes.fresh(experiment, seed);
    }

    /** Includes the rows, which a faulty {@code save} might leave out of the digest. */
    private static String outcome(SeedTraining training) {
        Learned saved = training.save();
        return saved.digest() + rows(saved);
    }

    private static String rows(Learned saved) {
        return saved.table()
                .map(table -> Arrays.deepToString(table.numbers().rows().toArray()))
                .orElse("");
    }

    private void plainTraining() {
        SeedTraining training = probes.trained(fresh(0), sample);
        reference = outcome(training);
        if (experiment.playsEverySide()) {
            return;
        }
        ValueTable table = training.save().table().orElseThrow();
        Problem problem = training.policy().world().problem();
        for (int row = 0; row < table.size(); row++) {
            for (int action = 0; action < problem.actionCount(); action++) {
                Findings.require(
                        experiment.predicts()
                                || Double.isFinite(table.value(row, action))
                                        == problem.legal().isLegal(table.state(row), action),
                        "The row of state " + table.stateName(row)
                                + " has the wrong legal actions. Build rows from request.problem(), and load each with its own state.");
            }
        }
    }

    private void independent() {
        SeedTraining other = fresh(1);
        Findings.require(
                outcome(probes.trained(fresh(0), sample, () -> other.advance(other.steps() + 1, Long.MAX_VALUE)))
                        .equals(reference),
                "Training a second instance changes the first. " + PluginCheck.SHARED_STATE);
    }

    private void resumes() {
        resumes(experiment, reference);
        if (plugin.provider() instanceof BatchLearnerProvider batch && batch.choosesRealActions()) {
            Experiment real = probes.experiment("env=" + ProbeDial.ID);
            resumes(real, outcome(probes.trained(probes.fresh(real, 0), sample)));
        }
    }

    private void resumes(Experiment of, String straight) {
        SeedTraining training = probes.fresh(of, 0);
        for (long length : new long[] {1, sample / 42, sample * 2 / 15, sample / 2, sample * 9 / 10}) {
            Learned saved = probes.trained(training, length).save();
            training = probes.fresh(of, 0);
            try {
                training.restore(saved.input());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        Findings.require(
                outcome(probes.trained(training, sample)).equals(straight),
                "A training that was saved and restored differs from a straight one. "
                        + (experiment.learnsInBatches()
                                ? "Pass every part that outlives a step to saved(), or have save() write it and restore() read it."
                                : "Have save() write every field that outlives an episode, and restore() read them in the same order."));
    }

    private void readOnly() {
        SeedTraining training = fresh(0);
        Runnable look = () -> {
            if (training instanceof TabularTraining tabular) {
                tabular.table();
            } else {
                if (training.policy().world().hasStates()) {
                    training.policy().read("while it rated a state", values -> values.row(1));
                }
                training.policy().playthrough().playGreedyEpisode(interruption);
            }
        };
        Findings.require(
                outcome(probes.trained(training, sample, look)).equals(reference),
                "Looking at the values changes the training. " + advice.looking);
    }

    private void probabilities() {
        var spy = new ExplorerSpy((ExplorerProvider) plugin.provider());
        SeedTraining training = probes.fresh(probes.replacing(plugin, spy), 0);
        Findings.require(
                outcome(probes.trained(training, sample)).equals(reference),
                "Asking for probabilities changes the training. In probabilities(), use Rate.peek() and change no field.");
        probes.trained(training, probes.lengths.whole());
        spy.checkCounts();
    }

    private FrozenPolicy learned(Experiment tiny) {
        return probes.trained(probes.fresh(tiny, 0), probes.lengths.whole()).policy();
    }

    private void solves(String world, String cure, String... settings) {
        Experiment tiny = probes.experiment(
                Stream.concat(Stream.of("env=" + world), Stream.of(settings)).toArray(String[]::new));
        Grade grade = grader().grade(learned(tiny));
        double value = requireNonNull(grade.exact().worth());
        double optimum = requireNonNull(grade.exact().optimum());
        Findings.require(
                value >= optimum - 0.01 * Math.abs(optimum),
                "In a tiny world (" + tiny.plugin(Slot.ENVIRONMENT).summary() + ") its greedy policy is worth "
                        + Numbers.round(value, 3) + ", not " + Numbers.round(optimum, 3) + ". " + cure + budget());
    }

    /** Whatever ignores the number shown is off by 3 at least. */
    private void turnsTheDial() {
        double error = -Evaluator.evaluate(
                        learned(probes.experiment("env=" + ProbeDial.ID)), Evaluator.EPISODES, interruption)
                .meanReturn();
        Findings.require(
                error < 1,
                "Asked to turn a dial from 0 to 10 to the number shown, it is off by " + Numbers.round(error, 2)
                        + ", and must be off by less than 1. Choices run from -1 to 1, whatever the world's ranges."
                        + budget());
    }

    private String budget() {
        return probes.lengths.inSteps()
                ? String.format(
                        Locale.ROOT,
                        " It had %,d steps, a tenth of its budget; steps=N tries another budget.",
                        probes.lengths.whole())
                : "";
    }
}
