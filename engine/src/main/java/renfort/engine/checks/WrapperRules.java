package renfort.engine.checks;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import renfort.api.InputException;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.Setting;
import renfort.engine.monitor.Interruption;
import renfort.engine.world.World;

/** A wrapper must leave a sound world sound. It is tried around one of each shape that it takes. */
final class WrapperRules {
    private final Plugin plugin;
    private final List<Setting> settings;
    private final Catalog catalog;
    private final Interruption interruption;

    WrapperRules(Plugin plugin, List<Setting> settings, Catalog installed, Interruption interruption) {
        this.plugin = plugin;
        this.settings = settings;
        catalog = installed.with(new ProbeCorridor(), new ProbeDial());
        this.interruption = interruption;
    }

    void check(Findings findings) {
        List<String> refusals = new ArrayList<>();
        for (String probe : List.of(ProbeCorridor.ID, ProbeDial.ID)) {
            Draft draft = Draft.of(settings).with("env=" + probe, Slot.WRAP + "=" + plugin.id());
            Optional<String> refusal = refusal(Experiment.resolve(draft, catalog));
            refusal.ifPresent(refusals::add);
            if (refusal.isEmpty()) {
                findings.about(probe.equals(ProbeDial.ID) ? "around real numbers, " : "around states, ");
                PluginCheck.tryWorld(draft, catalog, interruption, findings);
            }
        }
        findings.about("");
        findings.check("it takes some shape of world", () -> refusals.size() < 2, String.join("; ", refusals) + ".");
    }

    private static Optional<String> refusal(Experiment experiment) {
        try {
            World.build(experiment, 0).close();
        } catch (InputException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        } catch (PluginFailure e) {
            // The first rule fails in the same way.
        }
        return Optional.empty();
    }
}
