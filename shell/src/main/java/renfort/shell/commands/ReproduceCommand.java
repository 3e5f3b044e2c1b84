package renfort.shell.commands;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import renfort.engine.files.JsonInline;
import renfort.engine.results.Reproduction;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunRecord;
import renfort.engine.sweep.SweepRecord;
import renfort.shell.console.NumberText;
import renfort.shell.parsing.Usage;
import renfort.shell.session.ExitStatus;
import renfort.shell.session.Invocation;
import renfort.shell.session.Report;

/** Trains a stored run again, and says whether it gives the same. */
final class ReproduceCommand {
    static final Command COMMAND = Command.of("reproduce [RUN|SWEEP]", ReproduceCommand::run)
            .withSummary("Train a run again from its record, or each run of a sweep, and compare")
            .withOperands(Usage.Any.RUN);

    private record Reproduced(String run, @JsonInline Reproduction again, String recordedDigest) {}

    private record OfSweep(boolean identical, List<Reproduced> runs) {}

    private ReproduceCommand() {}

    private static Report run(Invocation call) {
        Optional<SweepRecord> sweep = call.arguments().operand().flatMap(word -> SweepRecord.find(call.runs(), word));
        List<Run> runs = sweep.map(own -> own.open(call.runs())).orElseGet(() -> List.of(call.run()));
        List<Reproduced> all = runs.stream()
                .map(run -> new Reproduced(
                        run.id(),
                        call.workbench().reproduce(run, call.monitor()),
                        run.record().digest()))
                .toList();
        boolean identical = all.stream().allMatch(each -> each.again.identical());
        return new Report(
                identical ? ExitStatus.OK : ExitStatus.FAILED,
                () -> sweep.isPresent() ? new OfSweep(identical, all) : all.get(0),
                () -> {
                    IntStream.range(0, runs.size()).forEach(at -> call.line(outcome(runs.get(at), all.get(at).again)));
                    if (!identical
                            && !runs.stream()
                                    .flatMap(run -> run.record().plugins().stream())
                                    .allMatch(RunRecord.PluginStamp::isBuiltIn)) {
                        call.note("If a plugin of yours is the cause, 'plugin check' may find it.");
                    }
                });
    }

    private static String outcome(Run run, Reproduction again) {
        String seeds = again.differingSeeds().isEmpty()
                ? "."
                : ", in " + NumberText.count(again.differingSeeds().size(), "seed") + ".";
        if (again.identical()) {
            return "Identical: run " + run.id() + " gives the digest " + again.digest()
                    + " again, and the same results.";
        } else if (again.digest().equals(run.record().digest())) {
            return "Different: run " + run.id() + " trains the same, but does not hold what that gives for "
                    + String.join(", ", again.differingResults()) + seeds;
        }
        return "Different: run " + run.id() + " recorded the digest "
                + run.record().digest() + " and now gives " + again.digest() + seeds;
    }
}
