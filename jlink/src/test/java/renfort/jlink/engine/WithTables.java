package renfort.jlink.engine;

import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import java.nio.file.Path;
import java.util.List;
import renfort.api.table.Columns;
import renfort.engine.Workbench;
import renfort.engine.advice.Advice;
import renfort.engine.advice.ExperienceLog;
import renfort.engine.files.TableFiles;
import renfort.engine.importing.ImportOptions;
import renfort.engine.monitor.Monitor;

/** Runs each of the commands that read a table. */
abstract class WithTables extends WithChains {
    static final Path RESOURCES = Path.of("src/test/resources/tables");

    Workbench.Import imported(Path file, String world) {
        return workbench().importTable(TableFiles.read(file), draft(world), ImportOptions.NONE, Monitor.silent());
    }

    static Advice advise(Path file) {
        return Advice.of(
                ExperienceLog.read(TableFiles.read(file), Columns.NONE, ExperienceLog.RowKind.AUTO), 1, () -> {});
    }

    static List<String> warnings(JsonObject chain) {
        return chain.getJsonArray("warnings").getValuesAs(JsonString::getString);
    }
}
