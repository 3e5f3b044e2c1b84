package renfort.engine.sweep;

import java.lang.ref.SoftReference;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import renfort.api.InputException;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.Groups;
import renfort.engine.experiment.RunSettings;
import renfort.engine.results.Budget;
import renfort.engine.runs.RunListing;

/**
 * One experiment of a sweep, checked. What its draft resolves to, files included, is kept only while memory allows.
 *
 * @param settings its values on the axes
 * @param tables how many of its seeds' tables are kept
 */
public record Combination(
        Draft draft,
        SoftReference<Experiment> resolved,
        Map<String, String> settings,
        String fingerprint,
        int seeds,
        Budget budget,
        double timeLimit,
        int tables,
        RunSettings.Grading grading,
        boolean learnsInBatches,
        boolean evaluates,
        boolean continuing) {
    /** An experiment's combination, in which the values of these keys tell it from the others. */
    public static Combination of(Experiment experiment, List<String> axes) {
        return of(experiment, axes, "");
    }

    static Combination of(Experiment experiment, List<String> axes, String group) {
        // This refuses an experiment that names no world.
        experiment.plugin(Slot.ENVIRONMENT);
        Map<String, String> settings = new LinkedHashMap<>();
        if (axes.contains(Groups.AXIS)) {
            settings.put(Groups.AXIS, group);
        }
        for (String key : axes) {
            experiment.draft().get(key).ifPresent(setting -> settings.put(key, setting.value()));
        }
        OptionalLong limit = experiment.get(RunSettings.MAX_STEPS);
        return new Combination(
                experiment.draft(),
                new SoftReference<>(experiment),
                settings,
                experiment.fingerprint(),
                experiment.get(RunSettings.SEEDS),
                Budget.of(experiment.get(RunSettings.EPISODES), experiment.get(RunSettings.STEPS)),
                limit.isPresent() ? (double) limit.getAsLong() : Double.POSITIVE_INFINITY,
                switch (experiment.get(RunSettings.KEEP)) {
                    case ALL -> experiment.get(RunSettings.SEEDS);
                    case FIRST -> 1;
                    case NONE -> 0;
                },
                experiment.get(RunSettings.GRADE),
                experiment.learnsInBatches(),
                experiment.get(RunSettings.EVALUATE_EVERY).isPresent(),
                experiment.isContinuing());
    }

    /** Whether a run of the same fingerprint was graded at least as far as this asks. */
    boolean isGradedLike(RunListing run) {
        String graded = run.caption().value(RunSettings.GRADE.name());
        return grading == RunSettings.Grading.FALSE || graded.equals("true") || graded.equalsIgnoreCase(grading.name());
    }

    /** If it must be resolved again, this refuses to go on if a file or a plugin has been edited meanwhile. */
    Experiment resolve(Catalog catalog) {
        Experiment experiment = Objects.requireNonNullElseGet(resolved.get(), () -> Experiment.resolve(draft, catalog));
        if (!experiment.fingerprint().equals(fingerprint)) {
            throw new InputException("an input file or a plugin has changed since the sweep began; sweep again");
        }
        return experiment;
    }
}
