package renfort.shell.commands;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import renfort.api.setting.Numbers;
import renfort.api.setting.Parameter;
import renfort.api.setting.Table;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Experiment;
import renfort.engine.play.TracedTraining;
import renfort.shell.console.Console;
import renfort.shell.parsing.Usage;
import renfort.shell.session.Invocation;
import renfort.shell.session.Report;

/** Trains a few steps and shows every number, so that students can check their own code against them. */
final class StepCommand {
    private static final int MOST_STEPS = 10_000;
    private static final Parameter<Boolean> RESTART = Parameter.flag("restart", false, "go back to the first step");

    static final Command COMMAND = Command.of("step [N] [FILE] [SETTING...]", StepCommand::run)
            .withSummary("Train N more steps, showing each update with its numbers")
            .withOperands(new Usage.OneOf(List.of()), Usage.Any.FILE)
            .withOptions(RESTART)
            .withAnySettings();

    private record Stepped(List<TracedTraining.Step> steps) {}

    private StepCommand() {}

    private static Report run(Invocation call) {
        Map<Boolean, List<String>> operands =
                call.operands().stream().collect(Collectors.partitioningBy(Table::isNumeric));
        long count = requireNonNull(operands.get(true)).stream()
                .mapToLong(text -> Numbers.parseWhole(text, 1, MOST_STEPS))
                .findFirst()
                .orElse(1);
        Draft draft = call.draft(requireNonNull(operands.get(false)).stream().findFirst());

        Experiment experiment = call.workbench().resolve(draft);
        Plugin learner = experiment.plugin(Slot.LEARNER);

        if (call.get(RESTART)) {
            call.session().stepping().close();
        }
        TracedTraining tracer = call.session()
                .stepping()
                .of(experiment.fingerprint(), () -> call.workbench().trace(draft, call.monitor()));
        List<TracedTraining.Step> steps = new ArrayList<>();
        while (steps.size() < count && !call.interruption().requested()) {
            Optional<TracedTraining.Step> step = tracer.next();
            if (step.isEmpty()) {
                call.note("A plugin has stopped the training.");
                break;
            }
            steps.add(step.get());
        }
        return Report.of(() -> new Stepped(steps), () -> {
            if (!steps.isEmpty() && steps.get(0).episode() == 1 && steps.get(0).step() == 1) {
                call.line(learner.id() + ": " + learner.summary() + ".");
            }
            steps.forEach(step -> print(call.console(), step));
        });
    }

    private static void print(Console console, TracedTraining.Step step) {
        console.heading("Episode " + step.episode() + ", step " + step.step());
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("state", step.state() + "   Q: " + row(step.values())));
        rows.add(List.of("action", step.action() + ", for a reward of " + number(step.reward())));
        String ahead = step.nextValues().isEmpty()
                ? ""
                : "   Q: " + row(step.nextValues()) + "   gamma=" + number(step.gamma());
        rows.add(List.of("next", step.next() + (step.ending().isEmpty() ? "" : " (" + step.ending() + ")") + ahead));
        step.changes().forEach(change -> rows.add(List.of("update", update(change))));
        if (step.changes().isEmpty()) {
            rows.add(List.of("update", "none at this step"));
        }
        console.table(rows);
    }

    private static String update(TracedTraining.Change change) {
        String moved = "Q(" + change.state() + ", " + change.action() + ") from " + number(change.before()) + " to "
                + number(change.after());
        Double alpha = change.alpha();
        return alpha == null || alpha == 0
                ? moved
                : moved + "   that is, alpha " + number(alpha) + " times "
                        + number((change.after() - change.before()) / alpha);
    }

    private static String row(Map<String, Double> values) {
        return values.entrySet().stream()
                .map(value -> value.getKey() + " " + number(value.getValue()))
                .collect(Collectors.joining(", "));
    }

    private static String number(double value) {
        return Numbers.round(value, 7);
    }
}
