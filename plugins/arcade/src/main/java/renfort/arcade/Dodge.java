package renfort.arcade;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import renfort.api.Environment;
import renfort.api.EnvironmentProvider;
import renfort.api.kit.ChainTable;
import renfort.api.kit.Described;
import renfort.api.kit.MarkovChain;
import renfort.api.setting.Input;
import renfort.api.setting.Parameter;
import renfort.api.setting.Settings;
import renfort.api.setting.Table;
import renfort.api.table.Columns;
import renfort.api.table.Warnings;

/** A runner collects coins among creatures whose moods follow a Markov chain. */
public final class Dodge extends Described implements EnvironmentProvider {
    private static final String MOODY = """
            ,walk,fly,sleep
            walk,0.85,0.1,0.05
            fly,0.1,0.88,0.02
            sleep,0.2,0.1,0.7
            """;
    private static final Parameter<Input> MOODS = Parameter.table(
            "moods", "moody", List.of("moody"), "a chain over walk (jump it), fly (duck it) and sleep (harmless)");

    public Dodge() {
        super("dodge", "Run, jump and duck past moody creatures, and collect coins", MOODS);
    }

    @Override
    public Map<String, String> suggestions(Settings settings) {
        return Map.of("gamma", "0.95", "max-steps", "1000", "steps", "2000000", "curve", "score");
    }

    @Override
    public Environment create(Request request) {
        Table table = request.get(MOODS) instanceof Table own ? own : Table.of("moody", MOODY);
        var warnings = new Warnings();
        MarkovChain chain = ChainTable.read(table, false, Columns.NONE, warnings);
        int[] moods = chain.names().stream()
                .mapToInt(name ->
                        Trail.MOODS.indexOf(name.toLowerCase(Locale.ROOT).split("[ -]", 2)[0]))
                .toArray();
        if (Arrays.stream(moods).anyMatch(mood -> mood < 0)) {
            throw table.error(
                    "each state's name must be walk, fly or sleep, perhaps with more after a hyphen, as in walk-cross");
        }
        return new Trail(chain, moods, warnings.about("env.moods"));
    }
}
