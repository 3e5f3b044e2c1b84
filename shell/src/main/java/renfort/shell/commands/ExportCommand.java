package renfort.shell.commands;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import renfort.api.setting.Parameter;
import renfort.engine.results.NumberTable;
import renfort.engine.results.SeedResult;
import renfort.engine.results.ValueTable;
import renfort.engine.runs.Run;
import renfort.engine.views.CsvExport;
import renfort.shell.parsing.Usage;
import renfort.shell.session.Invocation;
import renfort.shell.session.Report;

/** Prints a stored run's numbers. {@link CsvExport} makes each table. */
final class ExportCommand {
    private static final List<String> EXPORTS = List.of("q", "policy", "curve", "c", "source");
    private static final Parameter<String> OUT = Parameter.text("out", "", "for source, the new folder to write it in");

    static final Command COMMAND = Command.of("export [RUN] q|policy|curve|c|source", ExportCommand::export)
            .withSummary("Give a run's numbers as CSV, its policy in C, or its world's source")
            .withOperands(Usage.Any.RUN, new Usage.OneOf(EXPORTS))
            .withOptions(RunPart.SEED, OUT);

    private record Exported(List<String> columns, List<List<Object>> rows) {}

    private record Header(String run, long seed, String header) {}

    private ExportCommand() {}

    private static Report export(Invocation call) {
        RunPart target = RunPart.of(call, EXPORTS);
        Run run = target.run();
        CsvExport export;
        if (target.part().isEmpty()) {
            throw call.arguments().misuse("needs to know what to export");
        } else if (target.part().equals("source")) {
            return SourceExport.of(call, run, call.get(OUT));
        } else if (!call.get(OUT).isEmpty()) {
            throw call.arguments()
                    .misuse("prints " + target.part() + ", so send it to a file with > FILE; out is for source");
        } else if (target.part().equals("c")) {
            SeedResult seed = run.seed(call.get(RunPart.SEED));
            String header = call.workbench().inC(run, seed, call.monitor());
            return Report.of(
                    () -> new Header(run.id(), seed.seed(), header),
                    () -> call.console().out().print(header));
        } else if (target.part().equals("curve")) {
            Map<Long, NumberTable> curves = new LinkedHashMap<>();
            target.seeds(call).forEach(seed -> curves.put(seed.seed(), run.curve(seed)));
            export = CsvExport.curves(curves);
        } else {
            ValueTable table = call.workbench().table(run, run.seed(call.get(RunPart.SEED)), call.monitor());
            export = target.part().equals("q") ? CsvExport.q(table) : CsvExport.policy(table);
        }
        return Report.of(
                () -> new Exported(export.columns(), export.rows().get().toList()),
                () -> export.write(call.console().out()));
    }
}
