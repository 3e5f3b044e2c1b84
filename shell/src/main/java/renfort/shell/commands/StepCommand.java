package renfort.shell.commands;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
            List<List<TracedTraining.Step>> pairs = IntStream.range(0, steps.size())
                    .mapToObj(at -> steps.subList(Math.max(0, at - 1), at + 1))
                    .toList();
            // A sum that fits only some updates fits them by chance.
            boolean summed = pairs.stream()
                    .skip(1)
                    .allMatch(pair -> pair.get(1).changes().stream()
                            .allMatch(change -> formula(change, pair).isPresent()));
            pairs.forEach(pair -> print(call.console(), pair, summed));
        });
    }

    /** @param latest the step to print, after the one before if that is known */
    private static void print(Console console, List<TracedTraining.Step> latest, boolean summed) {
        TracedTraining.Step step = latest.get(latest.size() - 1);
        boolean strays = requireNonNull(step.values().get(step.action()))
                < Collections.max(step.values().values());
        console.heading("Episode " + step.episode() + ", step " + step.step());
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("state", step.state() + "   Q: " + row(step.values())));
        rows.add(List.of(
                "action",
                step.action() + (strays ? " (exploring)" : "") + ", for a reward of " + number(step.reward())));
        String ahead = step.nextValues().isEmpty()
                ? ""
                : "   Q: " + row(step.nextValues()) + "   gamma=" + number(step.gamma());
        rows.add(List.of("next", step.next() + (step.ending().isEmpty() ? "" : " (" + step.ending() + ")") + ahead));
        for (TracedTraining.Change change : step.changes()) {
            rows.add(List.of("update", update(change)));
            formula(change, latest).filter(any -> summed).ifPresent(text -> rows.add(List.of("", text)));
        }
        if (step.changes().isEmpty()) {
            rows.add(List.of("update", "no value changes at this step"));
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

    /** A learner does not tell its rule, but one step's reward and a value of the state after it may give just the change that it made. */
    private static Optional<String> formula(TracedTraining.Change change, List<TracedTraining.Step> latest) {
        Double alpha = change.alpha();
        if (alpha == null || alpha == 0) {
            return Optional.empty();
        }
        double error = (change.after() - change.before()) / alpha;
        for (int at = latest.size() - 1; at >= 0; at--) {
            TracedTraining.Step step = latest.get(at);
            if (step.state().equals(change.state()) && step.action().equals(change.action())) {
                // An ending is followed by nothing. A learner that waits a step reads the next state as it then is.
                List<Double> ahead = new ArrayList<>(
                        step.nextValues().isEmpty()
                                ? List.of(0.0)
                                : step.nextValues().values());
                if (at + 1 < latest.size() && step.ending().isEmpty()) {
                    ahead.addAll(latest.get(at + 1).values().values());
                }
                for (double next : ahead) {
                    if (Math.abs(step.reward() + step.gamma() * next - change.before() - error)
                            <= 1e-9 * (Math.abs(error) + Math.abs(change.before()) / 1000)) {
                        return Optional.of(number(error) + " = " + number(step.reward())
                                + (step.nextValues().isEmpty() ? "" : " + " + number(step.gamma()) + " * " + term(next))
                                + " - " + term(change.before()));
                    }
                }
            }
        }
        return Optional.empty();
    }

    private static String term(double value) {
        return value < 0 ? "(" + number(value) + ")" : number(value);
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
