package renfort.engine.world;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import renfort.api.Ability;
import renfort.api.Ending;
import renfort.api.Features;
import renfort.api.Hierarchy;
import renfort.api.InputException;
import renfort.api.LearnerProvider;
import renfort.api.Model;
import renfort.api.Rng;
import renfort.api.players.Game;
import renfort.api.setting.FrozenValues;
import renfort.api.setting.Schedule;
import renfort.api.setting.Spelling;
import renfort.api.vector.Actions;
import renfort.api.vector.BatchLearnerProvider;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Defaults;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.ErrorTracking;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.Lineup;
import renfort.engine.experiment.RunSettings;
import renfort.engine.results.CurveColumns;

/** Says what fits what. It refuses, before anything starts, a world that lacks what a learner, a setting or a command needs. */
public final class Compatibility {
    private static final int TRIAL_MOVES = 1000;
    private static final int LONGEST_TRIAL = 100;

    private Compatibility() {}

    public static void checkTraining(Experiment experiment, World world, Catalog catalog) {
        if (world.seat().isPresent() && experiment.lineup().seats().isEmpty()) {
            // Its own learner has no seat, and only gives the players their defaults.
            return;
        }
        misfit(experiment.plugin(Slot.LEARNER), world).ifPresent(misfit -> {
            String fitting = catalog.of(Kind.LEARNER).stream()
                    .filter(other -> misfit(other, world).isEmpty())
                    .map(Plugin::id)
                    .collect(Collectors.joining(", "));
            throw new InputException(
                    misfit + " Learners that work here: " + (fitting.isEmpty() ? "none" : fitting) + ".");
        });
        TargetPolicy.checkTraining(experiment, world);
        if (world.isContinuing()) {
            checkContinuing(experiment, world);
        }
        if (experiment.learnsInBatches()) {
            checkBatches(experiment, world);
        }
        if (experiment.get(RunSettings.FROM) instanceof FrozenValues start
                && !experiment.lineup().players().isEmpty()
                && world.hasStates()
                && Lineup.isOfSeveral(start)
                && !start.space().equals(world.problem().space())) {
            throw new InputException(
                    "from: that run has the tables of several learners, and a learner starts from one; 'resume RUN steps=N' trains them further");
        }
        if (experiment.playsEverySide()) {
            world.plugin()
                    .run(
                            "while it was tried",
                            () -> checkNothingHidden(experiment, world.turns().orElseThrow()));
        }
        if (experiment.get(RunSettings.TRACK_ERROR).isOn()) {
            checkErrorTracking(experiment, world);
        }
        if (!experiment.learnsInBatches()) {
            checkCurve(experiment, world, List.of());
        }
    }

    private static void checkContinuing(Experiment experiment, World world) {
        if (world.seat().isPresent()) {
            throw new InputException(
                    "criterion=average is for one agent, and here " + world.plugin() + " has several players");
        }
        refuseUnits("criterion=average", world);
        if (experiment.get(RunSettings.MAX_STEPS).isEmpty()) {
            throw new InputException(
                    "max-steps: under criterion=average the world goes on through it, and it only cuts the training into stretches for the curve; give it a number");
        } else if (experiment.get(RunSettings.TRACK_ERROR).isOn()) {
            throw new InputException(
                    "track-error measures discounted values; under criterion=average, evaluate-every=N gives the gain as a curve");
        }
    }

    /** Why a learner cannot work in a world, if it cannot. */
    private static Optional<String> misfit(Plugin learner, World world) {
        if (!(learner.provider() instanceof BatchLearnerProvider batch)) {
            if (!world.hasStates() && world.turns().flatMap(Turns::environment).isEmpty()) {
                return Optional.of(lackOfStates(learner.toString(), world));
            }
        } else if (!world.hasStates()
                && world.observed().actions() instanceof Actions.Real
                && !learner.call("while starting", batch::choosesRealActions)) {
            return Optional.of(
                    learner + " picks among named actions, and those of " + world.plugin() + " are real numbers.");
        }
        return needs(learner).stream()
                .filter(need -> !offers(world, need))
                .findFirst()
                .map(need -> lack(learner.toString(), need, world));
    }

    private static void checkBatches(Experiment experiment, World world) {
        Plugin learner = experiment.plugin(Slot.LEARNER);
        if (world.changing().isPresent()) {
            throw new InputException(
                    world.plugin()
                            + " changes as training goes on, which the copies of a network cannot follow; choose a learner of a table");
        }
        if (experiment.get(RunSettings.FROM) instanceof FrozenValues) {
            throw new InputException("from: " + learner
                    + " cannot start from another run's action values; 'resume RUN steps=N' trains a network further");
        }
        try {
            world.checkTrainable();
        } catch (InputException e) {
            if (world.has(Hierarchy.class)) {
                throw new InputException(
                        "with these settings, " + world.plugin() + " steers trained units, and " + learner
                                + " has one network instead",
                        e);
            }
            // Otherwise training refuses it in the world's own words, and a trained network may take it on.
        }
    }

    /** A search sees the whole state, and would cheat wherever two states look the same to their mover. */
    private static void checkNothingHidden(Experiment experiment, Turns game) {
        var random = new Rng(0);
        Map<List<Integer>, Integer> states = new HashMap<>();
        for (int move = 0; game.environment().isPresent() && move < TRIAL_MOVES; move++) {
            if (move % LONGEST_TRIAL == 0 || game.stopped()) {
                game.begin(random);
            }
            if (states.computeIfAbsent(List.of(game.mover(), game.view()), view -> game.state()) != game.state()) {
                throw new InputException(experiment.plugin(Slot.LEARNER) + " looks ahead from the true state, and "
                        + experiment.plugin(Slot.ENVIRONMENT) + " hides some of that from " + game.moverName()
                        + "; choose another learner");
            }
            game.play(game.ask(Player.RANDOM, random), random);
        }
    }

    /** Refuses a world of real numbers, in the name of the command that needs states. */
    public static void requireStates(String user, World world) {
        if (!world.hasStates()) {
            throw new InputException(lackOfStates(user, world));
        }
    }

    private static String lackOfStates(String user, World world) {
        return user + " needs numbered states, and " + world.plugin() + " gives real numbers"
                + (world.hidesStates()
                        ? " to a network under this history."
                        : ". " + Defaults.wayToStates()
                                + " cuts a few numbers into bins; with many, 'train' a network, then 'watch' or 'evaluate' it.");
    }

    /** For {@code step}, which shows one table of values by state. */
    public static void checkTracing(Experiment experiment, World world) {
        Plugin learner = experiment.plugin(Slot.LEARNER);
        requireStates("step", world);
        experiment.checkPlayers();
        if (experiment.predicts()) {
            throw new InputException("step shows the values of actions, and a prediction has none; leave out target");
        }
        if (!experiment.lineup().learners().isEmpty()) {
            throw new InputException(
                    "step shows one learner's updates; leave out the players' own, and set env.opponent or a player's policy");
        }
        if (experiment.learnsInBatches() || needs(learner).contains(Features.class)) {
            throw new InputException("step shows a table of values by state, and " + learner + " keeps weights"
                    + (experiment.learnsInBatches() ? "" : " of features")
                    + " instead; choose another learner, as with learner="
                    + Defaults.id(Kind.LEARNER).orElseThrow());
        }
        refuseUnits("step", world);
    }

    /** Refuses a run whose table, read by state, does not choose as its agent does. */
    public static void checkTableIsPolicy(String user, Experiment experiment, World world) {
        Plugin learner = experiment.plugin(Slot.LEARNER);
        if (needs(learner).contains(Features.class) && !world.has(Model.class)) {
            throw new InputException(user + ": " + learner
                    + " chooses by real numbers, which its table of states leaves out; train a table, or a network as with learner="
                    + Defaults.learnerForSimulators());
        }
        refuseUnits(user, world);
    }

    /** Refuses a world that lacks an ability, in the name of the command or setting that needs it. */
    public static void require(String user, Class<? extends Ability> need, World world) {
        if (!world.has(need)) {
            throw new InputException(lack(user, need, world));
        }
    }

    private static void checkErrorTracking(Experiment experiment, World world) {
        require("track-error", Model.class, world);
        refuseUnits("track-error", world);
        Plugin learner = experiment.plugin(Slot.LEARNER);
        // Weights of features are no table, but they do give values.
        boolean hasValues = learner.call(
                "while starting",
                () -> learner.provider() instanceof BatchLearnerProvider batch
                        ? batch.learnsActionValues()
                        : experiment.get(RunSettings.TRACK_ERROR) != ErrorTracking.OWN
                                || ((LearnerProvider) learner.provider()).tabulatesActionValues()
                                || needs(learner).contains(Features.class));
        if (!hasValues) {
            throw new InputException("track-error: " + learner + " keeps no action values, so they have no error");
        }
        if (!(experiment.get(RunSettings.GAMMA).shape() instanceof Schedule.Constant)) {
            throw new InputException("track-error needs a constant gamma, since the exact values depend on it");
        }
    }

    /** Refuses a curve that the run will lack. A batch learner names its own, {@code ofLearner}, only once it is made. */
    public static void checkCurve(Experiment experiment, World world, List<String> ofLearner) {
        String curve = experiment.get(RunSettings.CURVE);
        List<String> drawable =
                new ArrayList<>(List.of(RunSettings.AUTO, CurveColumns.RETURN, CurveColumns.LENGTH, Ending.TIME_LIMIT));
        if (experiment.get(RunSettings.TRACK_ERROR).isOn() || TargetPolicy.tracksError(experiment, world)) {
            drawable.add(CurveColumns.ERROR);
        }
        drawable.addAll(List.of(CurveColumns.CUMULATIVE, CurveColumns.REWARD));
        boolean evaluates = experiment.get(RunSettings.EVALUATE_EVERY).isPresent();
        if (evaluates) {
            drawable.add(CurveColumns.GREEDY);
        }
        if (world.has(Model.class)) {
            drawable.addAll(
                    evaluates ? List.of(CurveColumns.REGRET, CurveColumns.GREEDY_VALUE) : List.of(CurveColumns.REGRET));
        }
        drawable.addAll(world.measures());
        world.endings().forEach(ending -> drawable.add(ending.name()));
        ofLearner.forEach(column -> drawable.add(column.substring(CurveColumns.LEARNER.length())));
        if (!drawable.contains(curve)
                && experiment.draft().get(RunSettings.CURVE.name()).isPresent()) {
            throw CurveColumns.need(curve)
                    .map(need -> new InputException("curve=" + curve + " needs " + need))
                    .orElseGet(() -> Spelling.unknown("curve", curve, drawable));
        }
    }

    static void refuseUnits(String user, World world) {
        if (world.units().isPresent()) {
            throw new InputException(
                    user + " works on one table, and " + world.plugin()
                            + " is split into units that each have their own; after a training, 'show values' and 'export q' give those");
        }
    }

    /** An ability speaks of the world's states and actions, which a unit's learner does not have. */
    private static boolean offers(World world, Class<? extends Ability> need) {
        return world.units().isEmpty() && world.has(need);
    }

    private static String lack(String user, Class<? extends Ability> need, World world) {
        if (need == Game.class) {
            return user + " needs a zero-sum game of two players, with named actions, that it can copy, and "
                    + world.plugin() + " is " + (world.isProgram() ? "a program, which cannot be copied." : "none.")
                    + " Built-in environments that are: " + Defaults.worldsWithPlayers() + ".";
        } else if (world.seat().isPresent()) {
            return user + " needs the ability " + need.getSimpleName() + " of a world of one agent, and here "
                    + world.plugin()
                    + " has several players. 'evaluate' and 'versus' tell how good a run of a game is.";
        }
        return user + " needs the ability " + need.getSimpleName() + ", which " + world.plugin() + " lacks"
                + world.under()
                + (world.units().isPresent() ? " for its units." : ".")
                + (world.isProgram()
                        ? world.warnings().stream().map(why -> " " + why).collect(Collectors.joining())
                        : "")
                + Defaults.worldsWith(need)
                        .map(ids -> " Built-in environments that have it: " + ids + ".")
                        .orElse("");
    }

    private static List<Class<? extends Ability>> needs(Plugin learner) {
        return learner.call("while listing its needs", ((LearnerProvider) learner.provider())::needs);
    }
}
