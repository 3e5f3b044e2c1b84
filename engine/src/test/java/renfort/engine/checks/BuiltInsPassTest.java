package renfort.engine.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import renfort.api.setting.InputType;
import renfort.api.setting.Parameter;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Plugin;
import renfort.engine.experiment.Draft;
import renfort.engine.fixtures.BuiltIns;
import renfort.engine.monitor.Interruption;

class BuiltInsPassTest {
    private static List<Finding> failures(Plugin plugin, Catalog catalog, String... settings) {
        List<Finding> findings =
                PluginCheck.check(plugin, Draft.parse(settings).settings(), catalog, new Interruption());
        assertThat(findings).isNotEmpty();
        return findings.stream().filter(finding -> !finding.passed()).toList();
    }

    static Stream<Plugin> builtIns() {
        return BuiltIns.CATALOG.all().stream();
    }

    @ParameterizedTest
    @MethodSource("builtIns")
    void everyBuiltInPasses(Plugin plugin) {
        assertThat(failures(plugin, BuiltIns.CATALOG)).isEmpty();
        for (Parameter<?> parameter : plugin.parameters()) {
            if (parameter.type() instanceof InputType input) {
                input.presets()
                        .forEach(preset -> assertThat(failures(
                                        plugin,
                                        BuiltIns.CATALOG,
                                        plugin.usualSlot().key(parameter) + "=" + preset))
                                .as(preset)
                                .isEmpty());
            }
        }
    }
}
