package renfort.engine.experiment;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import renfort.api.InputException;
import renfort.api.Space;
import renfort.api.setting.FrozenValues;
import renfort.api.setting.Input;
import renfort.engine.files.Json;
import renfort.engine.files.JsonBinder;
import renfort.engine.results.NumberTable;
import renfort.engine.results.ValueTable;

/**
 * A run's values as the file that another run keeps among its inputs. These names are the stored format.
 *
 * @param values for each state, each action's value as text, since an illegal one's is no JSON number
 */
public record FrozenValuesFile(Space space, List<String> actions, Map<String, List<String>> values) {
    /** Freezes a table under a name that ends in {@code .json}. */
    public static FrozenValues of(String name, ValueTable table) {
        Map<String, List<String>> values = new LinkedHashMap<>();
        table.numbers()
                .rows()
                .forEach(row -> values.put(
                        NumberTable.text(row[0]),
                        Arrays.stream(row).skip(1).mapToObj(NumberTable::text).toList()));
        return read(new Input.Text(
                name,
                Json.write(new FrozenValuesFile(
                        table.layout().space(), table.layout().actions(), values))));
    }

    static FrozenValues read(Input.Text text) {
        try {
            FrozenValuesFile file = JsonBinder.read(text.content(), FrozenValuesFile.class);
            Map<Integer, double[]> rows = new LinkedHashMap<>();
            file.values.forEach((state, row) -> {
                Objects.checkIndex(file.actions.size() - 1, row.size());
                rows.put(
                        Objects.checkIndex(Integer.parseInt(state), file.space.size()),
                        row.stream().mapToDouble(Double::parseDouble).toArray());
            });
            return new FrozenValues(text.name(), text.content(), file.space, file.actions, rows);
        } catch (InputException | NumberFormatException | IndexOutOfBoundsException e) {
            throw text.error("these are not a run's values; give the id of a run");
        }
    }
}
