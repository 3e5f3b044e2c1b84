package renfort.engine.world;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import renfort.api.Ability;
import renfort.api.Ending;
import renfort.api.Features;
import renfort.api.InputException;
import renfort.api.LearnerProvider;
import renfort.api.Model;
import renfort.api.setting.Schedule;
import renfort.api.setting.Spelling;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Defaults;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.ErrorTracking;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.results.CurveColumns;

/** Says what fits what. It refuses, before anything starts, a world that lacks what a learner, a setting or a command needs. */
public final class Compatibility {
    private Compatibility() {}

    public static void checkTraining(Experiment experiment, World world, Catalog catalog) {
        Plugin learner = experiment.plugin(Slot.LEARNER);
        for (Class<? extends Ability> need : needs(learner)) {
            if (!offers(world, need)) {
                String fitting = catalog.of(Kind.LEARNER).stream()
                        .filter(other -> fits(other, world))
                        .map(Plugin::id)
                        .collect(Collectors.joining(", "));
                throw new InputException(lack(learner.toString(), need, world) + " Learners that work here: "
                        + (fitting.isEmpty() ? "none" : fitting) + ".");
            }
        }
        if (experiment.get(RunSettings.TRACK_ERROR).isOn()) {
            checkErrorTracking(experiment, world);
        }
        checkCurve(experiment, world);
    }

    private static boolean fits(Plugin learner, World world) {
        return needs(learner).stream().allMatch(need -> offers(world, need));
    }

    /** For {@code step}, which shows one table of values by state. */
    public static void checkTracing(Experiment experiment, World world) {
        Plugin learner = experiment.plugin(Slot.LEARNER);
        if (needs(learner).contains(Features.class)) {
            throw new InputException("step shows a table of values by state, and " + learner
                    + " keeps weights of features instead; choose another learner");
        }
        refuseUnits("step", world);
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
        if (experiment.get(RunSettings.TRACK_ERROR) == ErrorTracking.OWN
                && !learner.call("while starting", ((LearnerProvider) learner.provider())::tabulatesActionValues)
                && !needs(learner).contains(Features.class)) {
            throw new InputException("track-error: " + learner + " keeps no action values, so they have no error");
        }
        if (!(experiment.get(RunSettings.GAMMA).shape() instanceof Schedule.Constant)) {
            throw new InputException("track-error needs a constant gamma, since the exact values depend on it");
        }
    }

    private static void checkCurve(Experiment experiment, World world) {
        String curve = experiment.get(RunSettings.CURVE);
        List<String> drawable =
                new ArrayList<>(List.of(RunSettings.AUTO, CurveColumns.RETURN, CurveColumns.LENGTH, Ending.TIME_LIMIT));
        if (experiment.get(RunSettings.TRACK_ERROR).isOn()) {
            drawable.add(CurveColumns.ERROR);
        }
        drawable.addAll(world.measures());
        world.environment().endings().forEach(ending -> drawable.add(ending.name()));
        if (!drawable.contains(curve)
                && experiment.draft().get(RunSettings.CURVE.name()).isPresent()) {
            throw curve.equals(CurveColumns.ERROR)
                    ? new InputException("curve=error needs track-error=true")
                    : Spelling.unknown("curve", curve, drawable);
        }
    }

    private static void refuseUnits(String user, World world) {
        if (world.units().isPresent()) {
            throw new InputException(user + " works on one table, and " + world.plugin()
                    + " is split into units that each have their own");
        }
    }

    /** An ability speaks of the world's states and actions, which a unit's learner does not have. */
    private static boolean offers(World world, Class<? extends Ability> need) {
        return world.units().isEmpty() && world.has(need);
    }

    private static String lack(String user, Class<? extends Ability> need, World world) {
        return user + " needs the ability " + need.getSimpleName() + ", which " + world.plugin() + " lacks"
                + (world.environment().equals(world.unwrapped()) ? "" : " under this history")
                + (world.units().isPresent() ? " for its units." : ".")
                + Defaults.worldsWith(need)
                        .map(ids -> " Built-in environments that have it: " + ids + ".")
                        .orElse("");
    }

    private static List<Class<? extends Ability>> needs(Plugin learner) {
        return learner.call("while listing its needs", ((LearnerProvider) learner.provider())::needs);
    }
}
