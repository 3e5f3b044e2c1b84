package renfort.shell.commands;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import renfort.api.InputException;
import renfort.engine.catalog.Slot;
import renfort.engine.comparison.Contender;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Setting;
import renfort.engine.sweep.LauncherDispatch;
import renfort.engine.sweep.Sweep;
import renfort.shell.installation.RuntimeImage;
import renfort.shell.session.Invocation;

/** Finishes sweeps for one command: here, or through the launcher that its settings name. */
final class SweepRunner {
    /** The command that a launcher's tasks run. */
    static final String TASK = "task";

    private static final int MOST_FAILURES_SHOWN = 10;

    private final Invocation call;
    private final boolean detach;
    private final Draft draft;
    private final Optional<LauncherDispatch> dispatch;

    SweepRunner(Invocation call, boolean detach) {
        this.call = call;
        this.detach = detach;
        Draft all = call.base(call.arguments().operand()).with(call.arguments().settings());
        draft = all.without(Slot.LAUNCHER::owns);
        dispatch = Optional.of(all.without(key -> !Slot.LAUNCHER.owns(key)))
                .filter(own -> !own.settings().isEmpty())
                .map(own -> new LauncherDispatch(call.workbench(), own, taskCommand(call)));
        if (detach && dispatch.isEmpty()) {
            throw new InputException("detach needs a launcher: choose one with launcher=ID; 'plugins' lists them");
        }
    }

    /** The settings without the launcher's, with their lists and ranges as they were written. */
    Draft draft() {
        return draft;
    }

    /** The keys that this command was given. */
    Set<String> typed() {
        return call.arguments().settings().stream().map(Setting::key).collect(Collectors.toSet());
    }

    void finish(Sweep sweep) {
        if (dispatch.isEmpty()) {
            sweep.train(call.monitor());
        } else if (!sweep.rest().isEmpty()) {
            List<LauncherDispatch.Share> jobs = dispatch.get().submit(sweep, call.monitor());
            if (!detach) {
                dispatch.get().await(sweep, jobs, call.monitor());
            }
        }
        if (sweep.failures().isEmpty() && !call.interruption().requested()) {
            dispatch.ifPresent(launched -> launched.tidy(sweep));
        }
        Map<String, List<Sweep.Failure>> byCause = sweep.failures().stream()
                .collect(Collectors.groupingBy(Sweep.Failure::error, LinkedHashMap::new, Collectors.toList()));
        byCause.values().stream().limit(MOST_FAILURES_SHOWN).forEach(alike -> {
            String which = Contender.label(alike.get(0).settings())
                    + (alike.size() > 1 ? " and " + (alike.size() - 1) + " more" : "");
            call.warn((which + " failed: ").stripLeading() + alike.get(0).error());
        });
    }

    private static List<String> taskCommand(Invocation call) {
        List<String> command = new ArrayList<>(RuntimeImage.launcher());
        command.addAll(List.of("--runs", call.options().runs().toAbsolutePath().toString()));
        call.options()
                .plugins()
                .forEach(place -> command.addAll(
                        List.of("--plugins", place.toAbsolutePath().toString())));
        command.add(TASK);
        return command;
    }
}
