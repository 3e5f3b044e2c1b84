package renfort.shell.commands;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;
import renfort.api.table.Columns;
import renfort.engine.advice.Advice;
import renfort.engine.advice.ExperienceLog;
import renfort.engine.files.TableFiles;
import renfort.shell.console.Console;
import renfort.shell.console.NumberText;
import renfort.shell.language.Usage;
import renfort.shell.session.Invocation;
import renfort.shell.session.Report;

/** Reads a log of experience, and says what to do and what to try. */
final class AdviseCommand {
    private static final Parameter<Double> GAMMA = Parameter.number("gamma", 1, Range.UNIT, "the discount");
    private static final Parameter<ExperienceLog.RowKind> ROWS = Parameter.choice(
            "rows", ExperienceLog.RowKind.AUTO, "what each row is, in a log that has no column of episodes");
    private static final int MOST_LISTED = 15;
    private static final int MOST_RULES = 200;

    static final Command COMMAND = new Command(
            Usage.of(
                            "advise",
                            "LOG [gamma=G]",
                            "Find the best rules in a log of experience, and what to try next",
                            Usage.Any.FILE)
                    .withOptions(GAMMA, Columns.OPTION, ROWS),
            AdviseCommand::run);

    private AdviseCommand() {}

    private static Report run(Invocation call) {
        ExperienceLog log = ExperienceLog.read(
                TableFiles.read(Invocation.path(call.arguments().required("a log's file"))),
                call.arguments().get(Columns.OPTION),
                call.arguments().get(ROWS));
        log.warnings().forEach(call.console()::warn);
        Advice advice =
                Advice.of(log, call.arguments().get(GAMMA), call.monitor().interruption()::check);
        return Report.of(() -> advice, () -> {
            Console console = call.console();
            console.heading("Best rules, from " + NumberText.count(log.episodes(), "episode"));
            List<List<String>> rows =
                    new ArrayList<>(List.of(List.of("perception", "do", "each action's value (and tries)")));
            advice.values()
                    .forEach((perception, values) -> rows.add(List.of(
                            perception,
                            requireNonNull(advice.policy().get(perception)),
                            values.entrySet().stream()
                                    .map(value -> value.getKey() + ": " + NumberText.value(value.getValue()) + " ("
                                            + requireNonNull(advice.counts().get(perception))
                                                    .get(value.getKey()) + ")")
                                    .collect(Collectors.joining("   ")))));
            console.table(rows.subList(0, Math.min(rows.size(), 1 + MOST_RULES)));
            if (rows.size() > 1 + MOST_RULES) {
                console.line("  (" + (rows.size() - 1 - MOST_RULES) + " more; --json has them all)");
            }
            console.line("");
            console.heading(advice.tryNext().isEmpty() ? "Nothing else is likely to be better." : "Try next");
            console.table(advice.tryNext().stream()
                    .limit(MOST_LISTED)
                    .map(next -> List.of("in " + next.perception(), "do " + next.action(), next.reason()))
                    .toList());
            if (advice.tryNext().size() > MOST_LISTED) {
                console.line("  (" + (advice.tryNext().size() - MOST_LISTED) + " more; --json has them all)");
            }
        });
    }
}
