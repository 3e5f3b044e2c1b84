package renfort.engine.training;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import renfort.engine.Workbench;
import renfort.engine.catalog.Catalog;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.monitor.Monitor;
import renfort.engine.play.Evaluator;
import renfort.engine.play.Grader;
import renfort.engine.results.Evaluation;
import renfort.engine.results.Grade;
import renfort.engine.results.NumberTable;
import renfort.engine.results.SeedResult;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunRecord;
import renfort.engine.tabular.TabularTraining;

/** Trains a stored run again, scores it again, and compares all that it holds. */
public final class Reproducer {
    /** Exact values may come from another solver than the one that stored them. */
    private static final String SOLVED = "(policy|optimal)Value|exactReturn|grading\\..*";

    private final Run run;
    private final SeedFactory seeds;
    private final Monitor monitor;

    public Reproducer(Run run, Experiment experiment, Catalog catalog, Monitor monitor) {
        this.run = run;
        this.monitor = monitor;
        // A resumed run may have changed 'grade', and kept seeds that were graded before.
        boolean insists = experiment.get(RunSettings.GRADE) != RunSettings.Grading.AUTO;
        seeds = new SeedFactory(
                experiment,
                catalog,
                new Grader(insists ? RunSettings.Grading.TRUE : RunSettings.Grading.AUTO, monitor.interruption()),
                monitor.interruption());
    }

    public Workbench.Reproduction reproduce() {
        List<SeedResult> past = run.record().seeds();
        String[] digests = new String[past.size()];
        Arrays.fill(digests, "");
        SortedMap<Long, List<String>> differences = new ConcurrentSkipListMap<>();
        var tally = new WorkDone();
        SeedPool.run(seeds.experiment().get(RunSettings.THREADS), past.size(), tally, monitor, index -> {
            SeedResult stored = past.get(index);
            if (stored.started()) {
                TabularTraining loop = seeds.fresh(stored.seed());
                seeds.replay(run, stored, loop, tally);
                digests[index] = TabularTraining.digest(loop.save());
                differences.put(
                        stored.seed(),
                        digests[index].equals(stored.digest()) ? compare(stored, loop) : List.of("digest"));
            }
        });
        if (monitor.interruption().requested()) {
            throw new CancellationException();
        }
        differences.values().removeIf(List::isEmpty);
        String digest = RunRecord.digest(List.of(digests));
        List<String> results = Stream.of(
                        differences.values().stream().flatMap(List::stream),
                        Stream.of("digest")
                                .filter(name -> !digest.equals(run.record().digest())),
                        Stream.of("totals or checksum")
                                .filter(name ->
                                        differences.isEmpty() && !run.record().isIntact()))
                .flatMap(names -> names)
                .distinct()
                .toList();
        return new Workbench.Reproduction(results.isEmpty(), digest, List.copyOf(differences.keySet()), results);
    }

    /** The names of what differs, in a seed whose digest is the same. */
    private List<String> compare(SeedResult stored, TabularTraining loop) {
        List<String> differing = new ArrayList<>();
        if (!isSame(run.curve(stored), loop.curve())) {
            differing.add("curve");
        }
        if (run.learned(stored)
                .filter(kept -> !isSame(kept.table().numbers(), loop.table().numbers()))
                .isPresent()) {
            differing.add("table");
        }
        // A seed that was interrupted may not have been scored.
        Evaluation played = stored.finished() || stored.evalReturn() != null
                ? Evaluator.evaluate(
                        seeds.experiment(), loop.agent(), stored.seed(), Evaluator.EPISODES, monitor.interruption())
                : null;
        Grade grade = played == null
                        || (stored.optimalValue() == null && stored.grading() == null && stored.policyValue() == null)
                ? Grade.NONE
                : stored.grading() == null ? seeds.grader().grade(loop.agent()) : seeds.grade(loop.agent(), played);
        SeedResult again = loop.result(stored.budget(), stored.digest(), played, grade, false);
        Map<String, Double> before = stored.figures();
        Map<String, Double> now = again.figures();
        Stream.concat(before.keySet().stream(), now.keySet().stream())
                .distinct()
                .filter(name -> !agree(before.get(name), now.get(name), name.matches(SOLVED)))
                .forEach(differing::add);
        if (!again.stopReason().equals(stored.stopReason())
                || (stored.finished() && !loop.hasReached(stored.budget()))) {
            differing.add("finished");
        }
        if (!again.failures().equals(stored.failures())) {
            differing.add("failures");
        }
        return differing;
    }

    private static boolean agree(@Nullable Double stored, @Nullable Double again, boolean solved) {
        if (stored == null || again == null) {
            return stored == null && again == null;
        }
        // Sums round differently from one JDK to another, and a solver may leave a trace where the answer is 0.
        return Grade.isSame(stored, again) || (solved && Math.abs(stored - again) <= 1e-12);
    }

    private static boolean isSame(NumberTable one, NumberTable other) {
        return one.columns().equals(other.columns())
                && one.rows().size() == other.rows().size()
                && IntStream.range(0, one.rows().size())
                        .allMatch(
                                row -> isSame(one.rows().get(row), other.rows().get(row)));
    }

    private static boolean isSame(double[] one, double[] other) {
        return one.length == other.length
                && IntStream.range(0, one.length).allMatch(i -> one[i] == other[i] || Grade.isSame(one[i], other[i]));
    }
}
