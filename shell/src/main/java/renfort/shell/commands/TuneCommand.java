package renfort.shell.commands;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import renfort.api.setting.Parameter;
import renfort.engine.catalog.CountType;
import renfort.engine.comparison.Comparison;
import renfort.engine.comparison.Contender;
import renfort.engine.comparison.Metric;
import renfort.engine.experiment.Setting;
import renfort.engine.files.Inline;
import renfort.engine.sweep.Forecast;
import renfort.engine.sweep.Tuning;
import renfort.shell.console.Console;
import renfort.shell.console.NumberText;
import renfort.shell.language.Arguments;
import renfort.shell.language.Usage;
import renfort.shell.session.Invocation;
import renfort.shell.session.OutputFile;
import renfort.shell.session.Report;
import renfort.shell.views.ComparisonView;

/** Searches settings, and writes the winner as an experiment. */
final class TuneCommand {
    private static final Parameter<Integer> TRIALS =
            Parameter.integer("trials", 27, 2, 10_000, "how many candidates, if the budget allows");
    private static final Parameter<OptionalLong> BUDGET = CountType.parameter(
            "budget", "none", "none", 1, "the most to train in all: steps, or episodes if the experiment counts those");
    private static final Parameter<String> FILE =
            Parameter.text("out", "", "the experiment file to write; by default a new tuned.json");

    static final Command COMMAND = new Command(
            Usage.of(
                            "tune",
                            "[FILE] [SETTING...]",
                            "Search values written uniform(a,b), log(a,b) or [a,b,c], and save the best",
                            Usage.Any.FILE)
                    .withOptions(TRIALS, BUDGET, CompareCommand.METRIC, CompareCommand.BEST, FILE)
                    .withSettings(key -> true),
            TuneCommand::run);

    private record Tuned(
            Map<String, String> settings,
            @Inline Contender.Standing standing,
            Path path,
            String saved,
            String metric,
            ComparisonView.@Nullable Compared comparison) {}

    private TuneCommand() {}

    private static Report run(Invocation call) {
        Arguments given = call.arguments();
        Console console = call.console();
        var runner = new SweepRunner(call, false);
        Path file = destination(call);
        var tuning = new Tuning(
                call.workbench(), runner.draft(), runner.typed(), given.get(TRIALS), given.get(BUDGET), call.monitor());
        Metric metric = Forecast.of(
                        tuning.candidates(), List.of(), call.session().catalog())
                .metric(given.get(CompareCommand.METRIC), given.get(CompareCommand.BEST));
        console.note(NumberText.count(tuning.rounds().get(0).candidates(), "candidate") + " in "
                + NumberText.count(tuning.rounds().size(), "round") + ", then a confirmation: "
                + NumberText.compact(tuning.cost()) + " " + tuning.unit() + " in all.");
        Tuning.Result result = tuning.search(
                metric,
                runner::finish,
                (round, ranking) -> console.note(round.candidates() + " at "
                        + (round.divisor() == 1 ? "full" : "1/" + round.divisor()) + " length; the best has "
                        + NumberText.value(
                                ranking.places().get(0).contender().sample().mean()) + ", with "
                        + ranking.places().get(0).contender().label()));
        if (result.confirmed().mixesProblems(result.settings().keySet())) {
            console.warn(ComparisonView.MIXED);
        }
        SaveLoadCommands.write(result.best(), file);
        Contender winner = result.winner();
        Metric judged = result.confirmed().metric();
        Optional<Comparison> comparison = result.comparison();
        Contender.Standing own = winner.standing();
        Contender.Standing saved = result.isTuned()
                ? own
                : comparison.orElseThrow().contenders().get(0).standing();
        return Report.of(
                () -> new Tuned(
                        result.isTuned() ? own.settings() : Map.of(),
                        saved,
                        file,
                        result.isTuned() ? "tuned" : "untuned",
                        judged.name(),
                        comparison.map(both -> new ComparisonView(both).json()).orElse(null)),
                () -> {
                    console.heading((result.isTuned() ? "The winner: " : "The best of the search: ") + winner.label());
                    console.line("On " + own.seeds() + " fresh seeds its " + judged.name() + " is "
                            + NumberText.value(own.mean()) + " (95% interval " + NumberText.range(own.interval())
                            + ").");
                    comparison.ifPresent(both -> new ComparisonView(both)
                            .print(
                                    console,
                                    index -> both.contenders().get(index).run().equals(own.run())
                                            ? "tuned"
                                            : "untuned"));
                    console.heading(
                            result.isTuned()
                                    ? file + " holds the tuned settings."
                                    : "The untuned settings did better on those seeds, so " + file + " holds them.");
                    console.note(
                            "Saved " + file + ". To run it: " + call.typed("train " + Setting.quote(file.toString())));
                });
    }

    /** Settled before the search, so that a bad name costs no time. */
    private static Path destination(Invocation call) {
        String name = call.arguments().get(FILE);
        if (name.isEmpty()) {
            return IntStream.iterate(1, number -> number + 1)
                    .mapToObj(number -> Path.of(number == 1 ? "tuned.json" : "tuned-" + number + ".json"))
                    .filter(Files::notExists)
                    .findFirst()
                    .orElseThrow();
        }
        return OutputFile.claim(call, Invocation.path(name), existing -> false);
    }
}
