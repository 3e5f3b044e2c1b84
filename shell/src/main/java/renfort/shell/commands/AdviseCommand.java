package renfort.shell.commands;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;
import renfort.api.table.Columns;
import renfort.engine.advice.Advice;
import renfort.engine.advice.ExperienceLog;
import renfort.engine.files.TableFiles;
import renfort.shell.console.Console;
import renfort.shell.console.NumberText;
import renfort.shell.parsing.Usage;
import renfort.shell.session.Invocation;
import renfort.shell.session.Report;

/** Reads a log of experience, and says what to do and what to try. */
final class AdviseCommand {
    private static final Parameter<Double> GAMMA = Parameter.number("gamma", 1, Range.UNIT, "the discount");
    private static final Parameter<ExperienceLog.RowKind> ROWS = Parameter.choice(
            "rows", ExperienceLog.RowKind.AUTO, "what each row is, in a log that has no column of episodes");
    private static final int MOST_LISTED = 15;
    private static final int MOST_RULES = 200;

    static final Command COMMAND = Command.of("advise LOG [gamma=G]", AdviseCommand::run)
            .withSummary("Find the best rules in a log of experience, and what to try next")
            .withOperands(Usage.Any.FILE)
            .withOptions(GAMMA, Columns.OPTION, ROWS);

    private AdviseCommand() {}

    private static Report run(Invocation call) {
        ExperienceLog log = ExperienceLog.read(
                TableFiles.read(Invocation.path(call.arguments().required("a log's file"))),
                call.get(Columns.OPTION),
                call.get(ROWS));
        log.warnings().forEach(call::warn);
        Advice advice = Advice.of(log, call.get(GAMMA), call.interruption()::check);
        return Report.of(() -> advice, () -> print(advice, call.console()));
    }

    private static void print(Advice advice, Console console) {
        console.heading("Best rules, from " + NumberText.count(advice.episodes(), "episode"));
        List<String> perceptions =
                advice.values().keySet().stream().limit(MOST_RULES).toList();
        console.table(
                List.of("perception", "do", "each action's value (and tries)"),
                perceptions,
                each -> rule(advice, each));
        more(advice.values().size() - MOST_RULES, console);
        console.line("");
        console.heading(advice.tryNext().isEmpty() ? "Nothing else is likely to be better." : "Try next");
        List<Advice.ToTry> listed = advice.tryNext().stream().limit(MOST_LISTED).toList();
        console.table(listed, next -> List.of("in " + next.perception(), "do " + next.action(), next.reason()));
        more(advice.tryNext().size() - MOST_LISTED, console);
    }

    private static List<String> rule(Advice advice, String perception) {
        Map<String, Integer> tries = requireNonNull(advice.counts().get(perception));
        var values = new StringJoiner("   ");
        requireNonNull(advice.values().get(perception))
                .forEach((action, value) ->
                        values.add(action + ": " + NumberText.value(value) + " (" + tries.get(action) + ")"));
        return List.of(perception, requireNonNull(advice.policy().get(perception)), values.toString());
    }

    private static void more(int left, Console console) {
        if (left > 0) {
            console.line("  (" + left + " more; --json has them all)");
        }
    }
}
