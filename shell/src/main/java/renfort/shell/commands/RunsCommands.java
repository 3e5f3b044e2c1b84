package renfort.shell.commands;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.engine.files.JsonInline;
import renfort.engine.files.PartialFile;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunListing;
import renfort.engine.runs.RunNotes;
import renfort.engine.runs.RunStore;
import renfort.engine.runs.Totals;
import renfort.engine.sweep.Tuning;
import renfort.shell.console.NumberText;
import renfort.shell.parsing.Arguments;
import renfort.shell.parsing.Usage;
import renfort.shell.session.Invocation;
import renfort.shell.session.Report;

/** The commands that list and tidy the stored runs. */
final class RunsCommands {
    static final List<Command> COMMANDS = List.of(
            Command.of("runs name RUN NAME", RunsCommands::name)
                    .withSummary("Give a run a name that works in place of its id")
                    .withOperands(Usage.Any.RUN, new Usage.OneOf(List.of())),
            Command.of("runs note RUN TEXT...", RunsCommands::note)
                    .withSummary("Write a note on a run, in place of any before")
                    .withOperands(Usage.Any.RUN)
                    .withManyOperands()
                    .withAnySettings(),
            Command.of("runs remove RUN...", RunsCommands::remove)
                    .withSummary(
                            "Delete runs for good; 'tune' stands for its trials made here that have no name or note")
                    .withOperands(Usage.Any.RUN)
                    .withManyOperands(),
            Command.of("runs [WORD...] [SETTING...]", RunsCommands::list)
                    .withSummary("List the stored runs, or those with these words and settings")
                    .withManyOperands()
                    .withOptions(RunQuery.SORT, RunQuery.REVERSE, RunQuery.LIMIT)
                    .withAnySettings());

    private record Noted(String run, @JsonInline RunNotes notes) {}

    private record Listed(
            @JsonInline Noted run,
            String date,
            boolean finished,
            String origin,
            String digest,
            @JsonInline Totals totals,
            Map<String, String> experiment) {}

    private record Removed(List<String> removed) {}

    private RunsCommands() {}

    private static Report list(Invocation call) {
        Arguments given = call.arguments();
        List<RunListing> all = call.runs().list(call::warn);
        var query = new RunQuery(given);
        List<RunListing> shown = query.select(all);
        return Report.of(() -> shown.stream().map(RunsCommands::json).toList(), () -> {
            String score = query.score();
            if (all.isEmpty()) {
                call.note("There is no run in '" + call.options().runs() + "' yet; 'train' makes one.");
            } else if (shown.isEmpty()) {
                boolean removing = given.operand()
                        .filter(word -> word.matches("rm|del|delete"))
                        .isPresent();
                call.note("None of the " + all.size() + " runs matches."
                        + (removing ? " To delete one: runs remove RUN" : ""));
            } else {
                call.console()
                        .table(List.of("run", "seeds", "steps", score, "experiment"), shown, run -> row(run, score));
            }
        });
    }

    private static List<String> row(RunListing run, String score) {
        Totals totals = run.head().totals();
        Number value = RunQuery.figure(score).apply(totals);
        return List.of(
                run.id(),
                Integer.toString(totals.seeds()),
                NumberText.compact((double) totals.steps()),
                !run.head().finished() ? "stopped" : value == null ? "" : NumberText.value(value.doubleValue()),
                (run.notes().name().isEmpty() ? "" : run.notes().name() + ": ") + RunQuery.description(run));
    }

    private static Listed json(RunListing run) {
        RunListing.Head head = run.head();
        var noted = new Noted(run.id(), run.notes());
        return new Listed(
                noted, head.date(), head.finished(), head.origin(), head.digest(), head.totals(), head.experiment());
    }

    private static Report name(Invocation call) {
        if (call.operands().size() < 2) {
            throw call.arguments().misuse("needs a run and a name");
        }
        refusePath(call.operands().get(0));
        Run run = call.run();
        call.runs().name(run, call.operands().get(1));
        return noted(call, run);
    }

    private static Report note(Invocation call) {
        if (call.arguments().words().size() < 2) {
            throw call.arguments().misuse("needs a run and a text");
        }
        call.operands().stream().limit(1).forEach(RunsCommands::refusePath);
        Run run = call.run();
        call.runs().annotate(run, call.arguments().words().stream().skip(1).collect(Collectors.joining(" ")));
        return noted(call, run);
    }

    private static void refusePath(String reference) {
        if (RunStore.isPath(reference)) {
            throw new InputException(
                    "a run that is named by its path is only read; to change it, give its id, and its folder as --runs DIR");
        }
    }

    private static Report noted(Invocation call, Run run) {
        RunNotes notes = run.notes();
        return Report.of(
                () -> new Noted(run.id(), notes),
                () -> call.line(run.id()
                        + (notes.name().isEmpty() ? "" : " is " + notes.name())
                        + (notes.note().isEmpty() ? "" : "  # " + notes.note())));
    }

    private static Report remove(Invocation call) {
        call.arguments().required("a run");
        var store = call.runs();
        // All are found before any goes, so that a slip removes nothing.
        List<String> ids = call.operands().stream()
                .flatMap(word -> word.equals(Tuning.ORIGIN) ? trials(call, store) : Stream.of(removable(store, word)))
                .distinct()
                .toList();
        PartialFile.clear(store.folder());
        ids.forEach(store::remove);
        return Report.of(() -> new Removed(ids), () -> ids.forEach(id -> call.line("Removed run " + id + ".")));
    }

    private static String removable(RunStore store, String reference) {
        refusePath(reference);
        String id = store.identify(reference);
        if (reference.equalsIgnoreCase(RunStore.LAST) && !store.isOwn(id)) {
            throw new InputException("the last run is not known to have been made in this folder, so it may be a"
                    + " teammate's; to remove it, give its id: " + id);
        }
        return id;
    }

    private static Stream<String> trials(Invocation call, RunStore store) {
        List<String> all = store.list(problem -> {}).stream()
                .filter(run ->
                        run.head().origin().equals(Tuning.ORIGIN) && run.notes().equals(RunNotes.NONE))
                .map(RunListing::id)
                .toList();
        List<String> own = all.stream().filter(store::isOwn).toList();
        if (own.size() < all.size()) {
            call.note("Keeping " + NumberText.count(all.size() - own.size(), "trial")
                    + " not known to have been made in this folder; 'runs tune' lists the ids to remove them by.");
        }
        return own.stream();
    }
}
