package renfort.jlink.engine;

import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import java.nio.file.Path;
import java.util.List;
import renfort.api.table.Columns;
import renfort.engine.Monitor;
import renfort.engine.Workbench;
import renfort.engine.experience.Advice;
import renfort.engine.experience.ExperienceLog;
import renfort.engine.files.Tables;
import renfort.engine.importing.ImportOptions;

/** Runs each of the commands that read a table. */
abstract class WithTables extends WithChains {
    static final Path RESOURCES = Path.of("src/test/resources/tables");

    Workbench.Import imported(Path file, String world) {
        return workbench().importTable(Tables.read(file), draft(world), ImportOptions.NONE, Monitor.silent());
    }

    static Advice advise(Path file) {
        return Advice.of(ExperienceLog.read(Tables.read(file), Columns.NONE, ExperienceLog.RowKind.AUTO), 1, () -> {});
    }

    static List<String> warnings(JsonObject chain) {
        return chain.getJsonArray("warnings").getValuesAs(JsonString::getString);
    }
}
