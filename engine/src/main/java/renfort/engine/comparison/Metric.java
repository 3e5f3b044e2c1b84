package renfort.engine.comparison;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import renfort.api.Ending;
import renfort.api.InputException;
import renfort.api.setting.Numbers;
import renfort.api.setting.Spelling;
import renfort.engine.results.CurveColumns;
import renfort.engine.results.SeedResult;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunCurves;

/**
 * What runs are judged by: one number for each seed.
 *
 * @param name {@code auto} or one of {@link #SCORES}; or the length, a measure or an ending of the greedy evaluation, as curves name them; or a figure of a whole curve, such as {@code area:greedy}
 */
public record Metric(String name, boolean lowerIsBetter) {
    /** Which end of a metric is the good one. */
    public enum Best {
        /** The lowest for a length or a failure, and the highest for anything else. */
        AUTO,
        HIGHEST,
        LOWEST
    }

    public static final List<String> SCORES =
            List.of("evalReturn", "exactReturn", "meanReturn", "lateReturn", "policyValue");

    /** The most exact score that can be compared across the runs, which a {@link Ranking} settles. */
    public static final Metric DEFAULT = new Metric("auto", false);

    /** In a game, the return tells as much of the rival as of the run. */
    public static final Metric EXPLOITABILITY = new Metric("exploitability", true);

    public static final Metric GAIN = new Metric("gain", false);

    /** That of a prediction's values. */
    public static final Metric ERROR = new Metric(CurveColumns.ERROR, true);

    /** What comes before a curve's name, for its mean height. */
    public static final String AREA = "area:";

    /** What comes before a greedy score, for the steps that it took to reach it. */
    public static final String STEPS_TO = "steps-to:";

    private static final Metric SQUARED_ERROR = new Metric("squaredError", true);
    private static final Metric REGRET = new Metric(CurveColumns.REGRET, true);

    /** A metric among the scores and some others, in any letter case. */
    public static Metric named(String name, Best best, Collection<Metric> others) {
        List<Metric> ofEpisodes = Stream.concat(
                        Stream.of(new Metric(CurveColumns.LENGTH, true), ending(Ending.TIME_LIMIT, false)),
                        others.stream())
                .toList();
        String lower = name.toLowerCase(Locale.ROOT);
        Metric found;
        if (lower.startsWith(STEPS_TO)) {
            try {
                found = new Metric(STEPS_TO + Numbers.format(Numbers.parse(name.substring(STEPS_TO.length()))), true);
            } catch (InputException e) {
                throw e.at("metric: " + STEPS_TO + " takes a score");
            }
        } else if (lower.startsWith(AREA)) {
            Stream<Metric> curves = Stream.concat(Stream.of(CurveColumns.RETURN), CurveColumns.FURTHER.stream())
                    .map(curve -> new Metric(curve, curve.equals(REGRET.name)));
            Metric curve = among(
                    "curve", name.substring(AREA.length()), Stream.of(ofEpisodes.stream(), Stream.of(ERROR), curves));
            found = new Metric(AREA + curve.name, curve.lowerIsBetter);
        } else {

            found = among(
                    "metric",
                    name,
                    Stream.of(
                            Stream.of(DEFAULT),
                            SCORES.stream().map(score -> new Metric(score, false)),
                            Stream.of(EXPLOITABILITY),
                            ofEpisodes.stream(),
                            Stream.of(
                                    GAIN,
                                    ERROR,
                                    SQUARED_ERROR,
                                    REGRET,
                                    new Metric(CurveColumns.CUMULATIVE, false),
                                    new Metric(AREA + CurveColumns.GREEDY, false))));
        }
        return best == Best.AUTO ? found : new Metric(found.name, best == Best.LOWEST);
    }

    private static Metric among(String what, String name, Stream<Stream<Metric>> lists) {
        List<Metric> known = lists.flatMap(metrics -> metrics).toList();
        return Stream.of(name, CurveColumns.ENDING + name)
                .flatMap(wanted -> known.stream().filter(each -> each.name.equalsIgnoreCase(wanted)))
                .findFirst()
                .orElseThrow(() -> Spelling.unknown(
                        what, name, known.stream().map(Metric::name).distinct().toList()));
    }

    /** The share of the greedy episodes that had an ending. */
    public static Metric ending(String name, boolean isFailure) {
        return new Metric(CurveColumns.ENDING + name, isFailure);
    }

    /** The measures and endings that some runs' evaluations had. */
    public static List<Metric> offeredBy(List<Run> runs) {
        Set<Metric> offered = new LinkedHashSet<>();
        runs.stream()
                .flatMap(run -> run.record().seeds().stream())
                .map(SeedResult::greedy)
                .forEach(played -> {
                    played.evalMeasures().keySet().forEach(measure -> offered.add(new Metric(measure, false)));
                    played.evalEndings()
                            .keySet()
                            .forEach(name ->
                                    offered.add(ending(name, played.failures().contains(name))));
                });
        return List.copyOf(offered);
    }

    /** The metrics that this one may come to, the most exact first. */
    List<Metric> candidates() {
        return name.equals(DEFAULT.name)
                ? Stream.concat(
                                Stream.of(
                                        new Metric(EXPLOITABILITY.name, !lowerIsBetter),
                                        new Metric(ERROR.name, !lowerIsBetter)),
                                Stream.of(GAIN.name, "policyValue", "exactReturn", "evalReturn")
                                        .map(score -> new Metric(score, lowerIsBetter)))
                        .toList()
                : List.of(this);
    }

    boolean isDiscounted() {
        return List.of("policyValue", EXPLOITABILITY.name, AREA + CurveColumns.GREEDY_VALUE)
                .contains(name);
    }

    /** Whether {@code auto} may come to this for a run. A world's measure may be called gain, and any run may track its error. */
    public boolean suits(Run run) {
        return name.equals(GAIN.name)
                ? run.caption().isContinuing()
                : !name.equals(ERROR.name) || run.caption().predicts();
    }

    public boolean isOfRegret() {
        return name.equals(REGRET.name) || name.equals(AREA + REGRET.name);
    }

    /** What it takes for a run to have this, if not all do. */
    public Optional<String> need() {
        if (name.startsWith(STEPS_TO)) {
            return Optional.of("evaluate-every=N, and a budget in steps");
        }
        return curve().flatMap(CurveColumns::need)
                .map(need ->
                        isOfRegret() ? need + "; and a budget in episodes alone, unless the task is continuing" : need);
    }

    /** Each seed's score, NaN where it has none. */
    public double[] of(Run run) {
        return run.record().seeds().stream()
                .mapToDouble(seed -> of(new RunCurves(run, seed)))
                .toArray();
    }

    /** How many seeds reached the score, if this is the steps to one. The others count with their whole budget. */
    OptionalInt reached(Run run) {
        return name.startsWith(STEPS_TO)
                ? OptionalInt.of((int) run.record().seeds().stream()
                        .filter(seed -> hasReached(new RunCurves(run, seed)))
                        .count())
                : OptionalInt.empty();
    }

    boolean hasReached(RunCurves curves) {
        return curves.firstReaching(goal()).isPresent();
    }

    private double goal() {
        return Numbers.parse(name.substring(STEPS_TO.length()));
    }

    double of(RunCurves curves) {
        return Objects.requireNonNullElseGet(of(curves.seed()), () -> ofCurve(curves));
    }

    private double ofCurve(RunCurves curves) {
        if (name.startsWith(STEPS_TO)) {
            return curves.stepsTo(goal());
        }
        if (isOfRegret() && !curves.hasFairRegret()) {
            return Double.NaN;
        }
        if (name.startsWith(AREA)) {
            return curves.area(name.substring(AREA.length()));
        }
        return List.of(REGRET.name, ERROR.name, CurveColumns.CUMULATIVE).contains(name)
                ? curves.last(name)
                : Double.NaN;
    }

    private @Nullable Double of(SeedResult seed) {
        Double estimate = seed.exact().prediction().estimate();
        Double value = seed.exact().policyValue();
        return switch (name) {
            case "gain" ->
                seed.exact().undiscounted().gain() != null
                        ? seed.exact().undiscounted().gain()
                        : seed.mean(name);
            case CurveColumns.ERROR -> seed.exact().prediction().error();
            case "squaredError" ->
                estimate == null || value == null ? null : Double.valueOf((estimate - value) * (estimate - value));
            case "evalReturn" -> seed.greedy().evalReturn();
            case "exactReturn" -> seed.exact().exactReturn();
            case "meanReturn" -> seed.training().meanReturn();
            case "lateReturn" -> seed.training().lateReturn();
            case "exploitability" -> seed.exact().exploitability();
            case "policyValue" -> seed.exact().policyValue();
            default ->
                name.startsWith(CurveColumns.ENDING)
                        ? Double.valueOf(seed.share(name.substring(CurveColumns.ENDING.length())))
                        : seed.mean(name);
        };
    }

    /** The column of the learning curves that goes with it, if one does. */
    public Optional<String> curve() {
        return Optional.of(name.startsWith(STEPS_TO) ? CurveColumns.GREEDY : name.replaceFirst("^" + AREA, ""))
                .filter(own -> !SCORES.contains(own) && !own.equals(DEFAULT.name) && !own.equals(EXPLOITABILITY.name));
    }

    /** A number that is higher for a better score. */
    double merit(double score) {
        return Double.isNaN(score) ? Double.NEGATIVE_INFINITY : lowerIsBetter ? -score : score;
    }

    /** Its name, as an axis has it. */
    public String inWords() {
        if (name.startsWith(STEPS_TO)) {
            return "steps to a greedy score of " + name.substring(STEPS_TO.length());
        }
        if (name.startsWith(AREA)) {
            return CurveColumns.label(name.substring(AREA.length())) + " over training";
        }
        return Map.of(
                        "evalReturn",
                        "greedy return",
                        "exactReturn",
                        "exact greedy return",
                        "meanReturn",
                        "return in training",
                        "lateReturn",
                        "return of the last 100 episodes",
                        "policyValue",
                        "value of the greedy policy",
                        GAIN.name,
                        "exact reward per step",
                        SQUARED_ERROR.name,
                        "squared error at the start")
                .getOrDefault(name, CurveColumns.label(name));
    }
}
