package renfort.slurm;

import java.util.Map;
import renfort.api.InputException;
import renfort.api.Launcher;
import renfort.api.LauncherProvider;
import renfort.api.kit.Described;
import renfort.api.setting.Parameter;
import renfort.api.setting.Settings;

/** Runs a sweep on a Slurm cluster. */
public final class Slurm extends Described implements LauncherProvider {
    static final Parameter<String> PARTITION =
            Parameter.text("partition", "", "where to queue; by default the cluster's choice");
    static final Parameter<String> TIME =
            Parameter.text("time", "", "each task's limit: minutes, hours:minutes:seconds or days-hours");
    static final Parameter<String> ACCOUNT = Parameter.text("account", "", "who is charged");
    static final Parameter<String> MEMORY = Parameter.text("memory", "", "each task's memory, such as 4G");
    static final Parameter<Integer> CPUS = Parameter.integer("cpus", 1, 1, 1024, "each task's processors");
    static final Parameter<Integer> PACK = Parameter.integer(
            "pack", 10, 1, 1_000_000, "runs in a task; more if the cluster's largest array demands it");

    public Slurm() {
        super("slurm", "Runs a sweep on a cluster, as a job array", PARTITION, TIME, ACCOUNT, MEMORY, CPUS, PACK);
    }

    @Override
    public Launcher create(Settings settings) {
        if (!settings.get(TIME).matches("|(?i:unlimited|infinite)|(\\d+-)?\\d+(:\\d+){0,2}")) {
            throw new InputException("launcher.time: '" + settings.get(TIME)
                    + "' is not a time; write minutes as in 90, or 1:30:00, or days and hours as in 2-12");
        }
        return new SlurmLauncher(settings, new SlurmPrograms("", Map.of()));
    }
}
