package renfort.shell.commands;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import renfort.api.setting.Parameter;
import renfort.engine.catalog.CountType;
import renfort.engine.comparison.Comparison;
import renfort.engine.comparison.Contender;
import renfort.engine.comparison.Metric;
import renfort.engine.comparison.Ranking;
import renfort.engine.experiment.Setting;
import renfort.engine.files.JsonInline;
import renfort.engine.sweep.Forecast;
import renfort.engine.sweep.Tuning;
import renfort.shell.console.Console;
import renfort.shell.console.NumberText;
import renfort.shell.parsing.Usage;
import renfort.shell.printing.ComparisonView;
import renfort.shell.session.Invocation;
import renfort.shell.session.OutputFile;
import renfort.shell.session.Report;

/** Searches settings, and writes the winner as an experiment. */
final class TuneCommand {
    private static final Parameter<Integer> TRIALS =
            Parameter.integer("trials", 27, 2, 10_000, "how many candidates, if the budget allows");
    private static final Parameter<OptionalLong> BUDGET = CountType.parameter(
            "budget", "none", "none", 1, "the most to train in all: steps, or episodes if the experiment counts those");
    private static final Parameter<String> FILE =
            Parameter.text("out", "", "the experiment file to write; by default a new tuned.json");

    static final Command COMMAND = Command.of("tune [FILE] [SETTING...]", TuneCommand::run)
            .withSummary("Search values written uniform(a,b), log(a,b) or [a,b,c], and save the best")
            .withOperands(Usage.Any.FILE)
            .withOptions(TRIALS, BUDGET, CompareCommand.METRIC, CompareCommand.BEST, FILE)
            .withAnySettings();

    private record Tuned(
            Map<String, String> settings,
            @JsonInline Contender.Standing standing,
            Path path,
            String saved,
            String metric,
            ComparisonView.@Nullable Compared comparison) {}

    private TuneCommand() {}

    private static Report run(Invocation call) {
        var runner = new SweepRunner(call, false);
        Path file = destination(call);
        var tuning = new Tuning(
                call.workbench(), runner.draft(), runner.typed(), call.get(TRIALS), call.get(BUDGET), call.monitor());
        Metric metric = Forecast.of(tuning.candidates(), List.of(), call.catalog())
                .metric(call.get(CompareCommand.METRIC), call.get(CompareCommand.BEST));
        call.note(NumberText.count(tuning.rounds().get(0).candidates(), "candidate") + " in "
                + NumberText.count(tuning.rounds().size(), "round") + ", then a confirmation: "
                + NumberText.compact(tuning.cost()) + " " + tuning.unit() + " in all.");
        Tuning.Result result =
                tuning.search(metric, runner::finish, (round, ranking) -> call.note(outcome(round, ranking)));
        if (result.confirmed().mixesProblems(result.settings().keySet())) {
            call.warn(ComparisonView.MIXED);
        }
        SaveLoadCommands.write(result.best(), file);
        return Report.of(() -> json(result, file), () -> {
            print(result, file, call.console());
            call.note("Saved " + file + ". To run it: " + call.typed("train " + Setting.quote(file.toString())));
        });
    }

    private static String outcome(Tuning.Round round, Ranking ranking) {
        Contender best = ranking.places().get(0).contender();
        return round.candidates() + " at " + (round.divisor() == 1 ? "full" : "1/" + round.divisor())
                + " length; the best has " + NumberText.value(best.sample().mean()) + ", with " + best.label();
    }

    private static Tuned json(Tuning.Result result, Path file) {
        String metric = result.confirmed().metric().name();
        Comparison both = result.comparison().orElse(null);
        ComparisonView.Compared compared = both == null ? null : new ComparisonView(both).json();
        return both == null || result.isTuned()
                ? new Tuned(result.settings(), result.winner().standing(), file, "tuned", metric, compared)
                : new Tuned(Map.of(), both.contenders().get(0).standing(), file, "untuned", metric, compared);
    }

    private static void print(Tuning.Result result, Path file, Console console) {
        Contender.Standing own = result.winner().standing();
        console.heading((result.isTuned() ? "The winner: " : "The best of the search: ")
                + result.winner().label());
        console.line("On " + own.seeds() + " fresh seeds its "
                + result.confirmed().metric().name() + " is " + NumberText.value(own.mean()) + " (95% interval "
                + NumberText.range(own.interval()) + ").");
        IntFunction<String> names = index -> (index == 0) == result.isTuned() ? "tuned" : "untuned";
        result.comparison().ifPresent(both -> new ComparisonView(both).print(console, names));
        console.heading(
                result.isTuned()
                        ? file + " holds the tuned settings."
                        : "The untuned settings did as well or better on those seeds, so " + file + " holds them.");
    }

    /** Settled before the search, so that a bad name costs no time. */
    private static Path destination(Invocation call) {
        String name = call.get(FILE);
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
