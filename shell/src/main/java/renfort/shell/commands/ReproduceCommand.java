package renfort.shell.commands;

import renfort.engine.files.JsonInline;
import renfort.engine.results.Reproduction;
import renfort.engine.runs.Run;
import renfort.shell.console.NumberText;
import renfort.shell.parsing.Usage;
import renfort.shell.session.ExitStatus;
import renfort.shell.session.Invocation;
import renfort.shell.session.Report;

/** Trains a stored run again, and says whether it gives the same. */
final class ReproduceCommand {
    static final Command COMMAND = Command.of("reproduce [RUN]", ReproduceCommand::run)
            .withSummary("Train a run again from its record, and compare")
            .withOperands(Usage.Any.RUN);

    private record Reproduced(String run, @JsonInline Reproduction again, String recordedDigest) {}

    private ReproduceCommand() {}

    private static Report run(Invocation call) {
        Run run = call.run();
        Reproduction again = call.workbench().reproduce(run, call.monitor());
        return new Report(
                again.identical() ? ExitStatus.OK : ExitStatus.FAILED,
                () -> new Reproduced(run.id(), again, run.record().digest()),
                () -> call.line(outcome(run, again)));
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
