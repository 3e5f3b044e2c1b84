package renfort.engine.runs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;
import renfort.engine.results.CurveColumns;
import renfort.engine.results.ExactScores;
import renfort.engine.results.Grade;
import renfort.engine.results.NumberTable;
import renfort.engine.results.SeedResult;
import renfort.engine.results.TrainingSummary;

/** A stored seed's curves by name: the columns of its episodes, its evaluations, and those that are worked out from its returns. */
public final class RunCurves {
    private final Run run;
    private final SeedResult seed;
    // Read when first needed, since most scores take no curve.
    private @Nullable NumberTable binsRead;

    public RunCurves(Run run, SeedResult seed) {
        this.run = run;
        this.seed = seed;
    }

    public SeedResult seed() {
        return seed;
    }

    private NumberTable bins() {
        if (binsRead == null) {
            binsRead = run.curve(seed);
        }
        return binsRead;
    }

    /**
     * A table that has a curve, if the seed does. One without a {@code return} holds readings at its points, and not means over bins. For any name that is
     * none of {@link CurveColumns#FURTHER}, it is the table of episodes.
     */
    public Optional<NumberTable> of(String name) {
        NumberTable bins = bins();
        if (!CurveColumns.FURTHER.contains(name)
                || bins.columns().contains(name)
                || bins.columns().contains(CurveColumns.ENDING + name)) {
            return Optional.of(bins);
        }
        return switch (name) {
            case CurveColumns.CUMULATIVE -> Optional.of(running(bins, name, 1, 0, 0));
            case CurveColumns.REGRET -> regret(bins);
            case CurveColumns.REWARD -> Optional.of(withReward(bins));
            default ->
                run.evaluations(seed)
                        .map(table -> Arrays.stream(table.column(CurveColumns.GREEDY_VALUE))
                                        .anyMatch(Double::isNaN)
                                ? table.without(List.of(CurveColumns.GREEDY_VALUE))
                                : table)
                        .filter(table -> table.columns().contains(name));
        };
    }

    /** As {@link #of}, or a refusal that says what the run would need. */
    public NumberTable require(String name) {
        return of(name).orElseThrow(() -> new InputException("run " + run.id() + " has no curve '" + name
                + "', which needs " + CurveColumns.need(name).orElseThrow()));
    }

    private Optional<NumberTable> regret(NumberTable bins) {
        ExactScores.Undiscounted best = seed.exact().undiscounted();
        return Optional.ofNullable(best.optimalGain())
                .map(gain -> running(bins, CurveColumns.REGRET, -1, 0, gain))
                .or(() -> Optional.ofNullable(best.bestReturn())
                        .map(most -> running(bins, CurveColumns.REGRET, -1, most, 0)));
    }

    /** From the start, a sum of so much for each unit of reward, each episode and each step. A continuing task ends with the steps that no bin has. */
    private NumberTable running(NumberTable bins, String name, double ofReward, double ofEpisode, double ofStep) {
        double[] episodes = bins.column(CurveColumns.EPISODE);
        double[] steps = bins.column(CurveColumns.STEP);
        double[] returns = bins.column(CurveColumns.RETURN);
        double[] lengths = bins.column(CurveColumns.LENGTH);
        List<double[]> rows = new ArrayList<>();
        double sum = 0;
        for (int bin = 0; bin < episodes.length; bin++) {
            sum += (episodes[bin] - (bin == 0 ? 0 : episodes[bin - 1]))
                    * (ofReward * returns[bin] + ofEpisode + ofStep * lengths[bin]);
            rows.add(new double[] {episodes[bin], steps[bin], sum});
        }
        TrainingSummary all = seed.training();
        if (all.totalReward() != null && !all.breaks().isEmpty()) {
            rows.add(new double[] {
                (double) all.episodes(),
                (double) all.steps(),
                ofReward * all.totalReward() + ofStep * (double) all.steps()
            });
        }
        return new NumberTable(List.of(CurveColumns.EPISODE, CurveColumns.STEP, name), rows);
    }

    private static NumberTable withReward(NumberTable bins) {
        return new NumberTable(
                CurveColumns.WITH_REWARD,
                bins.rows().stream()
                        .map(row -> new double[] {row[0], row[1], row[2], row[3], row[2] / row[3]})
                        .toList());
    }

    /** A curve's last point; NaN if the seed lacks that curve. */
    public double last(String name) {
        return of(name).filter(
                        table -> !table.rows().isEmpty() && table.columns().contains(name))
                .map(table -> table.column(name)[table.rows().size() - 1])
                .orElse(Double.NaN);
    }

    /** The area under a curve, over its width: its mean height along what the budget counts. NaN if the seed lacks it. */
    public double area(String name) {
        NumberTable table = of(name).filter(own ->
                        !own.rows().isEmpty() && (own.columns().contains(name) || name.startsWith(CurveColumns.ENDING)))
                .orElse(null);
        if (table == null) {
            return Double.NaN;
        }
        boolean bySteps = seed.budget().episodes() == null || table.columns().contains(CurveColumns.GREEDY);
        return table.meanAlong(bySteps ? CurveColumns.STEP : CurveColumns.EPISODE, name);
    }

    /** Whether its regret can be set beside another's. In a budget of steps, an agent that idles would have few episodes, and so little regret. */
    public boolean hasFairRegret() {
        return run.caption().isContinuing()
                || seed.training().episodes() == seed.budget().episodeLimit();
    }

    /** The step of the first evaluation that reached a score, or the whole budget if none did. NaN without evaluations, or a budget in steps. */
    public double stepsTo(double score) {
        return seed.budget().steps() == null
                ? Double.NaN
                : firstReaching(score)
                        .orElseGet(() -> run.evaluations(seed).isEmpty()
                                ? Double.NaN
                                : (double) seed.budget().stepLimit());
    }

    /** The step of the first evaluation that reached a score. */
    public OptionalDouble firstReaching(double score) {
        return run.evaluations(seed).stream()
                .flatMap(table -> table.rows().stream())
                .filter(row -> row[2] >= score || Grade.isSame(row[2], score))
                .mapToDouble(row -> row[1])
                .findFirst();
    }
}
