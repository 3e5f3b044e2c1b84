package renfort.shell.commands;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import renfort.api.setting.Parameter;
import renfort.api.setting.Table;
import renfort.api.table.Columns;
import renfort.engine.Workbench;
import renfort.engine.experiment.Draft;
import renfort.engine.files.TableFiles;
import renfort.engine.importing.ImportOptions;
import renfort.shell.parsing.Usage;
import renfort.shell.printing.RunView;
import renfort.shell.session.Invocation;
import renfort.shell.session.Report;

/** Grades a Q table from another program, and keeps it as a run. */
final class ImportCommand {
    private static final Parameter<String> ACTIONS = Parameter.text(
            "actions",
            "",
            "the actions in the order of the file's columns, between commas; or names, from-0 or from-1");

    private static final Parameter<String> FACTORS =
            Parameter.text("factors", "", "the state's factors in the order of the file's coordinates, between commas");

    private static final Parameter<ImportOptions.Numbering> STATES = Parameter.choice(
            "states", ImportOptions.Numbering.AUTO, "whether the states' numbers are their names, or positions");

    static final Command COMMAND = Command.of("import FILE [EXPERIMENT] [SETTING...]", ImportCommand::run)
            .withSummary("Grade a Q table that your own program wrote, and keep it as a run")
            .withOperands(Usage.Any.FILE, Usage.Any.FILE)
            .withOptions(Columns.OPTION, ACTIONS, FACTORS, STATES)
            .withAnySettings();

    private ImportCommand() {}

    private static Report run(Invocation call) {
        Table table = TableFiles.read(Invocation.path(call.arguments().required("a file")));
        Draft draft = call.draft(call.operands().stream().skip(1).findFirst());
        Function<Parameter<String>, List<String>> names =
                option -> Stream.of(call.get(option).split(",", -1))
                        .map(String::strip)
                        .filter(name -> !name.isEmpty())
                        .toList();
        var options = new ImportOptions(
                names.apply(ACTIONS), names.apply(FACTORS), call.get(Columns.OPTION), call.get(STATES));
        Workbench.Import imported = call.workbench().importTable(table, draft, options, call.monitor());
        return TrainCommands.report(call, new RunView(call, imported.run(), draft, imported.warnings()));
    }
}
