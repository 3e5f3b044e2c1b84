package renfort.site.pages;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import renfort.engine.comparison.Metric;
import renfort.engine.experiment.RunSettings;
import renfort.engine.experiment.Setting;
import renfort.engine.play.Verdict;
import renfort.engine.results.CurveColumns;
import renfort.engine.results.SeedResult;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunCaption;
import renfort.engine.runs.RunNotes;
import renfort.engine.runs.RunRecord;
import renfort.engine.statistics.Sample;
import renfort.engine.views.CurveChoice;
import renfort.engine.views.FigureOptions;
import renfort.engine.views.RunCharts;
import renfort.site.project.Privacy;

/** One run in full: how it did, what it learned, and how to get it again. */
record RunPage(SiteBuild build, RunFigures figures, Run run) {
    private record ScoreRow(String label, String mean, String interval) {}

    private record SettingRow(String key, String value, boolean chosen) {}

    static String file(String id) {
        return "run-" + id + ".html";
    }

    static String title(RunNotes notes, RunCaption caption) {
        return Privacy.of(notes.name().isEmpty() ? caption.outline() : notes.name());
    }

    /** How good its policy is; empty if it was not graded. */
    static String verdict(Run run, Phrases phrases) {
        return Verdict.of(run.record().seeds()).map(phrases::verdict).orElse("");
    }

    String curve() {
        return curve(CurveChoice.USUAL.in(build.phrases.language()));
    }

    String curve(CurveChoice choice) {
        return figures.curves(Map.of("", run), choice, Optional.empty());
    }

    /** The greedy scores, if there are any, and a continuing task's regret. */
    private String furtherCurves() {
        boolean regret = run.record().seeds().stream()
                        .allMatch(seed -> seed.exact().undiscounted().optimalGain() != null)
                && !run.caption().value(RunSettings.CURVE.name()).equals(CurveColumns.REGRET);
        return Stream.of(
                        RunCharts.hasFurtherEvaluations(run) ? CurveColumns.GREEDY : "",
                        regret ? CurveColumns.REGRET : "")
                .filter(y -> !y.isEmpty())
                .map(y -> curve(CurveChoice.of(y).in(build.phrases.language())))
                .collect(Collectors.joining());
    }

    String body() {
        Phrases phrases = build.phrases;
        RunRecord record = run.record();
        FigureOptions usual = FigureOptions.USUAL.in(phrases.language());
        List<ScoreRow> scores = new ArrayList<>();
        Map<Metric, String> metrics = new LinkedHashMap<>();
        Metric.SCORES.forEach(score -> metrics.put(new Metric(score, false), phrases.metric(new Metric(score, false))));
        Metric.offeredBy(List.of(run)).stream()
                .filter(metric -> !metric.name().equals(CurveColumns.LENGTH)
                        && !metric.name().startsWith(CurveColumns.ENDING))
                .forEach(metric -> metrics.put(
                        metric,
                        CurveColumns.player(metric.name())
                                .map(player -> phrases.say("metric-player", player))
                                .orElseGet(() -> phrases.say(
                                        "metric-measure",
                                        Privacy.of(phrases.language().translate(metric.name()))))));
        Stream.of(Metric.EXPLOITABILITY, Metric.GAIN, Metric.ERROR)
                .filter(metric -> metric.suits(run))
                .forEach(metric -> metrics.put(metric, phrases.metric(metric)));
        metrics.forEach((metric, label) -> {
            Sample sample = Sample.of(metric.of(run));
            if (!Double.isNaN(sample.mean())) {
                scores.add(new ScoreRow(label, phrases.number(sample.mean()), phrases.range(sample.interval())));
            }
        });
        SeedResult.sample(record.seeds(), seed -> seed.exact().optimum())
                .ifPresent(best -> scores.add(new ScoreRow(
                        phrases.say(run.caption().isContinuing() ? "metric-optimalGain" : "metric-optimalValue"),
                        phrases.number(best.mean()),
                        "")));
        String seeds = phrases.count(record.totals().seeds(), "seeds");
        String steps = phrases.count(record.totals().steps(), "steps");
        List<SettingRow> settings = record.experiment().keySet().stream()
                .filter(RunSettings::shapesResult)
                .map(key -> new SettingRow(
                        key,
                        Privacy.of(run.caption().value(key)),
                        record.chosen().contains(key)))
                .toList();
        String elsewhere = folder().equals("runs") ? "" : " --runs " + Setting.quote(folder());
        return build.template("run")
                .with("title", title(run.notes(), run.caption()))
                .with("note", Privacy.of(run.notes().note()))
                .with("verdict", verdict(run, phrases))
                .with("ungraded", verdict(run, phrases).isEmpty() ? phrases.say(whyUngraded()) : "")
                .with("facts", String.join(" · ", phrases.date(ExperimentsPage.day(run.id())), seeds, steps))
                .with("curve", curve())
                .with("further", furtherCurves())
                .with("scores", scores)
                .with("policy", figures.maps(run, false, usual))
                .with("values", figures.maps(run, true, usual))
                .with("replay", figures.replay(run, usual))
                .with("settings", settings)
                .with("reproducible", record.claimsToReproduce())
                .with("reproduce", "renfort reproduce " + run.id() + elsewhere)
                .with("train", record.resumedFrom().isEmpty() ? train() : "")
                .with("digest", record.digest())
                .html();
    }

    private String whyUngraded() {
        boolean refused = run.record().warnings().stream().anyMatch(warning -> warning.startsWith("Not graded"));
        return run.caption().predicts()
                ? "ungraded-target"
                : run.caption().value(RunSettings.GRADE.name()).equals("false")
                        ? "ungraded-off"
                        : refused ? "ungraded-unsolved" : "ungraded-no-model";
    }

    /** A folder of runs outside the project would tell of this machine. */
    private String folder() {
        Path runs = build.workbench.runs().folder().toAbsolutePath().normalize();
        return runs.startsWith(build.project.folder())
                ? build.project.folder().relativize(runs).toString()
                : "runs";
    }

    private String train() {
        return run.record().experiment().entrySet().stream()
                .filter(setting ->
                        run.record().chosen().contains(setting.getKey()) && RunSettings.shapesResult(setting.getKey()))
                .map(setting -> setting.getKey() + "="
                        + (run.input(setting.getKey()).isPresent() ? folder() + "/" + run.id() + "/" : "")
                        + setting.getValue())
                .map(word -> Setting.quote(Privacy.of(word)))
                .collect(Collectors.joining(" ", "renfort train ", ""));
    }
}
