package renfort.jlink.engine;

import jakarta.json.JsonNumber;
import jakarta.json.JsonObject;
import java.io.StringReader;
import renfort.api.CommandProvider;
import renfort.api.setting.Parameter;
import renfort.api.setting.Settings;
import renfort.engine.catalog.Kind;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Setting;
import renfort.engine.files.Json;

/** Runs the command {@code chain} on a table, and reads its JSON. */
abstract class WithChains extends WithEngine {
    JsonObject chain(String table, String options) {
        Draft given = draft("file=" + write("c.csv", table) + " " + options);
        CommandProvider.Result result = ((CommandProvider)
                        workbench().catalog().get(Kind.COMMAND, "chain").provider())
                .run(new Settings() {
                    @Override
                    public <T> T get(Parameter<T> parameter) {
                        return given.get(parameter.name())
                                .orElse(Setting.typed(parameter.name(), parameter.defaultText()))
                                .read(parameter);
                    }
                });
        return jakarta.json.Json.createReader(new StringReader(Json.write(result.data())))
                .readObject();
    }

    static double at(JsonObject json, String pointer) {
        return ((JsonNumber) json.getValue(pointer)).doubleValue();
    }
}
