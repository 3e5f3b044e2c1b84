package renfort.shell.commands;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import renfort.api.scene.Chart;
import renfort.api.setting.Numbers;
import renfort.api.setting.Parameter;
import renfort.engine.audit.Audit;
import renfort.engine.audit.Clue;
import renfort.engine.audit.Stakes;
import renfort.engine.catalog.CountType;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.results.Budget;
import renfort.shell.console.Console;
import renfort.shell.console.NumberText;
import renfort.shell.parsing.Usage;
import renfort.shell.session.Invocation;
import renfort.shell.session.Report;

/** Says whether a world's perception is fit to learn from. */
final class AuditCommand {
    private static final int USUAL_STEPS = 200_000;
    private static final int MOST_STEPS = 10_000_000;
    /** An entropy below this counts as near 0. */
    private static final double LOW = 0.05;

    private static final Parameter<Integer> STEPS =
            Parameter.integer("steps", USUAL_STEPS, 1, MOST_STEPS, "how many random steps");
    private static final Parameter<OptionalLong> EPISODES =
            CountType.parameter("episodes", "none", "none", 1, "how many random episodes, instead");

    private static final Parameter<Boolean> TRAIN =
            Parameter.flag("train", true, "if it is not Markov, train on it to see how much that matters");

    static final Command COMMAND = Command.of("audit [FILE] [SETTING...]", AuditCommand::run)
            .withSummary("Test whether a world's perception is fit to learn from")
            .withOperands(Usage.Any.FILE)
            .withFigureOptions(STEPS, EPISODES, TRAIN, Invocation.OUT)
            .withAnySettings();

    private record Audited(
            double h1,
            double h2,
            @Nullable Boolean markov,
            long episodes,
            long steps,
            List<Audit.Perception> perceptions,
            @Nullable Stakes stakes) {}

    private AuditCommand() {}

    private static Report run(Invocation call) {
        Draft draft = call.draft();
        OptionalLong episodes = call.get(EPISODES);
        int steps = episodes.isPresent() && !call.arguments().options().containsKey(STEPS.name())
                ? MOST_STEPS
                : call.get(STEPS);
        Experiment experiment = call.workbench().resolve(draft);
        Audit audit = Audit.of(experiment, Budget.of(episodes, OptionalLong.of(steps)), call.monitor());
        if (experiment.learnsInBatches()) {
            call.note("This tests the states that a table sees. A network may observe more than those.");
        }
        Stakes stakes = Boolean.FALSE.equals(audit.markov()) && call.get(TRAIN) ? stakes(call, experiment) : null;
        List<Chart> charts = List.of(
                chart(audit, "H1, how uncertain an action's result is", "H1", Audit.Point::h1),
                chart(audit, "H2, how little the result tells of the action", "H2", Audit.Point::h2),
                chart(audit, "Different transitions found", "transitions", Audit.Point::transitions));
        call.save(() -> charts);
        double h1 = audit.mean(Audit.Perception::h1);
        double h2 = audit.mean(Audit.Perception::h2);
        return Report.of(
                () -> new Audited(h1, h2, audit.markov(), audit.episodes(), audit.steps(), audit.perceptions(), stakes),
                () -> {
                    String played = NumberText.count(audit.episodes(), "episode") + ", "
                            + NumberText.count(audit.steps(), "step");
                    call.heading("Random play: " + played);
                    call.show(draft, charts);
                    print(audit, call.console());
                    if (stakes != null) {
                        print(stakes, experiment, call.console());
                    }
                });
    }

    private static Stakes stakes(Invocation call, Experiment experiment) {
        call.console().status("Not Markov. Training, to see how much that matters; train=false skips this.");
        return Stakes.of(experiment, call.catalog(), call.interruption());
    }

    private static void print(Stakes stakes, Experiment experiment, Console console) {
        Map<String, Stakes.Score> scores = new LinkedHashMap<>();
        scores.put("untrained", stakes.untrained());
        scores.put("trained", stakes.trained());
        Optional.ofNullable(stakes.withHistory())
                .ifPresent(score ->
                        scores.put("trained with history=" + (experiment.get(RunSettings.HISTORY) + 1), score));
        Double successes = stakes.trained().successes();
        console.paragraph("How much it matters, to one seed of " + stakes.learner() + ":");
        console.table(
                List.of("", "return", successes == null ? "" : "successes"),
                List.copyOf(scores.entrySet()),
                each -> List.of(
                        each.getKey(),
                        NumberText.value(each.getValue().meanReturn()),
                        Optional.ofNullable(each.getValue().successes())
                                .map(NumberText::percent)
                                .orElse("")));
        if (successes != null) {
            console.heading((stakes.succeedsAnyway() ? "It matters little: trained" : "Trained")
                    + " on this perception, the agent succeeds in " + NumberText.percent(successes)
                    + " of its episodes.");
        }
    }

    private static Chart chart(Audit audit, String title, String label, ToDoubleFunction<Audit.Point> figure) {
        List<Chart.Series> series = audit.perceptions().stream()
                .map(perception -> new Chart.Series(
                        perception.unit(),
                        perception.curve().stream()
                                .map(point -> Chart.Point.at((double) point.episode(), figure.applyAsDouble(point)))
                                .toList()))
                .toList();
        double top = series.stream()
                .flatMap(each -> each.points().stream())
                .mapToDouble(Chart.Point::y)
                .max()
                .orElse(0);
        return new Chart(
                title,
                new Chart.Axis("episode", 0, (double) audit.episodes()),
                new Chart.Axis(label, 0, Math.max(0.1, top)),
                series);
    }

    private static void print(Audit audit, Console console) {
        console.line("");
        console.table(List.of("", "H1", "H2", "transitions", "Markov"), audit.perceptions(), AuditCommand::row);
        console.line("");
        for (Audit.Perception perception : audit.perceptions()) {
            Clue clue = perception.clue();
            if (clue != null) {
                console.line((perception.unit().isEmpty() ? "In " : perception.unit() + ", in ") + sentence(clue));
            }
        }
        console.heading(verdict(audit));
    }

    private static List<String> row(Audit.Perception each) {
        String markov = each.markov() == null ? "cannot tell" : each.markov() ? "yes" : "no";
        return List.of(
                each.unit(), Numbers.round(each.h1(), 2), Numbers.round(each.h2(), 2), "" + each.transitions(), markov);
    }

    private static String sentence(Clue clue) {
        String past = switch (clue.past()) {
            case PREVIOUS_STATE -> "the previous state was ";
            case PREVIOUS_ACTION -> "the previous action was ";
            case EARLIER_STATE -> "the episode has been through ";
        };
        return "state " + clue.state() + ", '" + clue.action() + "' leads to " + clue.outcome() + " in "
                + NumberText.percent(clue.with()) + " of cases if " + past + clue.subject() + ", and in "
                + NumberText.percent(clue.without()) + " otherwise.";
    }

    private static String verdict(Audit audit) {
        Boolean markov = audit.markov();
        if (markov == null) {
            return "Too little data to tell whether it is Markov: most states were seldom met. Give more steps.";
        } else if (!markov) {
            boolean recent = audit.perceptions().stream()
                    .map(Audit.Perception::clue)
                    .allMatch(clue -> clue == null || clue.past() == Clue.Past.PREVIOUS_STATE);
            return "Not Markov: the state leaves out something that matters, so no learner is sure to find the best policy. Add it to the state"
                    + (recent ? ", or try a longer history, with history=N." : ".");
        }
        double h1 = audit.mean(Audit.Perception::h1);
        return "Markov, as far as random play shows: "
                + (h1 == 0
                        ? "each action has one result"
                        : "results vary by chance, and the past does not help to foresee them")
                + (h1 < LOW && audit.mean(Audit.Perception::h2) < LOW ? ", and the result tells the action." : ".");
    }
}
