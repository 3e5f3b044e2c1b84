package renfort.shell.commands;

import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.api.Renderer;
import renfort.api.scene.Scene;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;
import renfort.engine.Workbench;
import renfort.engine.catalog.Kind;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.experiment.Setting;
import renfort.engine.results.Evaluation;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunStore;
import renfort.engine.training.Evaluator;
import renfort.engine.training.Match;
import renfort.engine.training.World;
import renfort.engine.views.Stage;
import renfort.shell.console.Figures;
import renfort.shell.language.Usage;

/** The commands that show episodes as they happen. */
final class Watching {
    private static final Parameter<Integer> EPISODES =
            Parameter.integer("episodes", 1, 1, 1_000_000, "how many episodes");
    private static final Parameter<Double> SPEED =
            Parameter.number("speed", 1, new Range(0.01, 1000), "times the world's own tempo");
    private static final Parameter<Integer> FRAMES =
            Parameter.integer("frames", 300, 1, 5000, "the most frames; a still shows the last");
    private static final Parameter<Boolean> VALUES = Parameter.flag("values", false, "also show the learned values");

    static final List<Command> COMMANDS = List.of(
            new Command(
                    Usage.of("watch", "[RUN] [SETTING...]", "See a run's greedy policy play", Usage.Any.RUN)
                            .withOptions(EPISODES, SPEED, Browsing.SEED)
                            .withSettings(Watching::isAllowed),
                    Watching::watch),
            new Command(
                    Usage.of("play", "[FILE] [SETTING...]", "Play an episode yourself, at the keyboard", Usage.Any.FILE)
                            .withOptions(SPEED)
                            .withSettings(key -> true),
                    Watching::play),
            new Command(
                    Usage.of(
                                    "record",
                                    "[RUN] FILE [SETTING...]",
                                    "Save a run's greedy play as .gif, or its end as .png or .svg",
                                    Usage.Any.RUN,
                                    Usage.Any.FILE)
                            .withOptions(EPISODES, SPEED, FRAMES, VALUES, Browsing.SEED)
                            .withSettings(Watching::isAllowed),
                    Watching::record));

    private Watching() {}

    private static boolean isAllowed(String key) {
        return Kind.RENDERER.owns(key) || Evaluate.isChangeable(key);
    }

    private static Workbench.Replay replay(Invocation call, Run run) {
        List<Setting> changes = call.arguments().settings().stream()
                .filter(setting -> !Kind.RENDERER.owns(setting.key()))
                .toList();
        return call.workbench().replay(run, run.seed(call.arguments().get(Browsing.SEED)), changes, call.monitor());
    }

    private static Report watch(Invocation call) {
        Workbench.Replay replay = replay(call, call.run());
        try (var theatre = new Theatre(call, call.display())) {
            new Playback(
                            replay.match(),
                            theatre,
                            call.arguments().get(SPEED),
                            call.monitor().interruption())
                    .watch(replay.table(), call.arguments().get(EPISODES));
        }
        return new Report(
                status(call),
                replay.match()::score,
                () -> call.console()
                        .line("Episode " + replay.match().episodeNumber() + ": " + Playback.standing(replay.match())));
    }

    private static Report play(Invocation call) {
        Draft draft = call.draft();
        Experiment experiment = call.workbench().resolve(draft);
        long seed = experiment.get(RunSettings.SEED);
        // Unless a seed is asked for, each game has its own luck, in the world that the first seed trains in.
        long luck = draft.get(RunSettings.SEED.name()).isPresent() ? seed : new SecureRandom().nextLong();
        var match = new Match(experiment, World.build(experiment, seed), null, luck);
        try (var theatre = new Theatre(call, draft)) {
            if (!theatre.hasKeys()) {
                throw new InputException("play needs a keyboard: run it in a terminal, or with renderer=window");
            }
            new Playback(
                            match,
                            theatre,
                            call.arguments().get(SPEED),
                            call.monitor().interruption())
                    .play();
        }
        Evaluation yours = match.score();
        Optional<Run> rival =
                status(call) == Status.OK ? call.workbench().runs().latestIn(experiment) : Optional.empty();
        Optional<Evaluation> theirs = rival.map(run -> call.workbench()
                .evaluate(run, run.seed(OptionalLong.empty()), Evaluator.EPISODES, List.of(), call.monitor())
                .evaluation());
        return new Report(
                status(call),
                () -> Report.object(
                        "player",
                        yours,
                        "agent",
                        theirs.orElse(null),
                        "run",
                        rival.map(Run::id).orElse(null)),
                () -> {
                    List<List<String>> rows = new ArrayList<>(List.of(
                            Stream.concat(Stream.of("", "return", "steps"), yours.measures().keySet().stream())
                                    .toList(),
                            row("You", yours)));
                    theirs.ifPresent(agent -> rows.add(row("The agent, on average", agent)));
                    call.console().table(rows);
                    call.console()
                            .note(rival.map(run -> "The agent is that of run " + run.id() + ".")
                                    .orElse("Train an agent in this world to see its score beside yours."));
                });
    }

    private static List<String> row(String who, Evaluation score) {
        Stream<Double> figures = Stream.concat(
                Stream.of(score.meanReturn(), (double) score.steps() / (double) score.episodes()),
                score.measures().values().stream());
        return Stream.concat(Stream.of(who), figures.map(Figures::value)).toList();
    }

    private static Report record(Invocation call) {
        List<String> operands = call.arguments().operands();
        call.arguments().required("a file");
        String name = operands.get(operands.size() - 1);
        Workbench.Replay replay =
                replay(call, call.workbench().runs().find(operands.size() == 2 ? operands.get(0) : RunStore.LAST));
        var frames = new AtomicInteger();
        call.write(name, stage -> frames.set(film(call, replay, stage)));
        boolean cut = !replay.match().isOver();
        return Report.of(() -> Report.object("path", name, "frames", frames.get(), "cut", cut), () -> {
            if (cut) {
                call.console()
                        .note("The episode was still going after " + Figures.count(frames.get(), "frame")
                                + "; frames=N allows more.");
            }
        });
    }

    private static int film(Invocation call, Workbench.Replay replay, Stage stage) {
        Match match = replay.match();
        int perStep = match.tempo().framesPerStep();
        double seconds =
                1 / match.tempo().stepsPerSecond() / perStep / call.arguments().get(SPEED);
        int part = perStep;
        for (int frames = 1; ; frames++) {
            call.monitor().interruption().check();
            List<Scene> scenes = new ArrayList<>(List.of(match.scene((double) part / perStep)));
            if (call.arguments().get(VALUES)) {
                scenes.add(match.overlay(replay.table()));
            }
            boolean ended = match.isOver() && part == perStep;
            stage.frame(new Renderer.Frame(scenes, List.of(Playback.standing(match)), ended ? 1 : seconds));
            if (frames == call.arguments().get(FRAMES)
                    || (ended && match.episodeNumber() == call.arguments().get(EPISODES))) {
                return frames;
            } else if (ended) {
                match.begin();
            } else if (part++ == perStep) {
                match.playGreedy();
                part = 1;
            }
        }
    }

    private static int status(Invocation call) {
        return call.monitor().interruption().requested() ? Status.INTERRUPTED : Status.OK;
    }
}
