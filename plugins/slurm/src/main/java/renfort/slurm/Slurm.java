package renfort.slurm;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import renfort.api.InputException;
import renfort.api.Launcher;
import renfort.api.LauncherProvider;
import renfort.api.kit.Described;
import renfort.api.setting.Parameter;
import renfort.api.setting.Settings;

/** Submits a sweep as one job array. */
public final class Slurm extends Described implements LauncherProvider {
    private static final Parameter<String> PARTITION =
            Parameter.text("partition", "", "where to queue; by default the cluster's choice");
    private static final Parameter<String> TIME =
            Parameter.text("time", "", "each task's limit: minutes, hours:minutes:seconds or days-hours");
    private static final Parameter<String> ACCOUNT = Parameter.text("account", "", "who is charged");
    private static final Parameter<String> MEMORY = Parameter.text("memory", "", "each task's memory, such as 4G");
    private static final Parameter<Integer> CPUS = Parameter.integer("cpus", 1, 1, 1024, "each task's processors");
    private static final Parameter<Integer> PACK = Parameter.integer(
            "pack", 10, 1, 1_000_000, "runs in a task; more if the cluster's largest array demands it");

    /** The states that a job never leaves, from squeue's manual. */
    private static final Set<String> OVER = Set.of(
            "BOOT_FAIL",
            "CANCELLED",
            "COMPLETED",
            "DEADLINE",
            "FAILED",
            "NODE_FAIL",
            "OUT_OF_MEMORY",
            "PREEMPTED",
            "REVOKED",
            "TIMEOUT");

    public Slurm() {
        super("slurm", "Runs a sweep on a cluster, as a job array", PARTITION, TIME, ACCOUNT, MEMORY, CPUS, PACK);
    }

    @Override
    public Launcher create(Settings settings) {
        if (!settings.get(TIME).matches("|(?i:unlimited|infinite)|(\\d+-)?\\d+(:\\d+){0,2}")) {
            throw new InputException("launcher.time: '" + settings.get(TIME)
                    + "' is not a time; write minutes as in 90, or 1:30:00, or days and hours as in 2-12");
        }
        return new Cluster(settings);
    }

    private record Cluster(Settings settings) implements Launcher {
        @Override
        public String submit(Job job) {
            int tasks = Math.min(largestArray(), (job.runs() - 1) / settings.get(PACK) + 1);
            List<String> sbatch = new ArrayList<>(List.of(
                    "sbatch",
                    "--parsable",
                    "--job-name=" + job.name(),
                    "--array=0-" + (tasks - 1),
                    "--cpus-per-task=" + settings.get(CPUS),
                    "--chdir=" + job.folder(),
                    "--output=task-%a.log"));
            for (Parameter<String> option : List.of(PARTITION, TIME, ACCOUNT, MEMORY)) {
                if (!settings.get(option).isEmpty()) {
                    sbatch.add("--" + (option.equals(MEMORY) ? "mem" : option.name()) + "=" + settings.get(option));
                }
            }
            sbatch.add(script(job, tasks).toString());
            try {
                // The number is followed by the cluster's name where there are several.
                String number = run(sbatch).strip().split(";", 2)[0];
                return "Slurm job " + number + " (" + tasks + (tasks == 1 ? " task" : " tasks") + "; 'scancel " + number
                        + "' stops it)";
            } catch (IOException e) {
                throw new InputException(String.valueOf(e.getMessage()), e);
            }
        }

        /** By name, since asking for the number of a job that Slurm has forgotten is an error. */
        @Override
        public boolean isAlive(String name) {
            try {
                return run(List.of("squeue", "--noheader", "--all", "--states=all", "--name=" + name, "--format=%T"))
                        .lines()
                        .anyMatch(state -> !state.isBlank() && !OVER.contains(state.strip()));
            } catch (IOException e) {
                throw new UncheckedIOException(e.getMessage(), e);
            }
        }

        private Path script(Job job, int tasks) {
            String command = job.command().stream()
                    .map(word -> "'" + word.replace("'", "'\\''") + "'")
                    .collect(Collectors.joining(" "));
            try {
                return Files.writeString(
                        job.folder().resolve("task.sh"),
                        "#!/bin/sh\nexec " + command + " \"part=$SLURM_ARRAY_TASK_ID\" parts=" + tasks + " threads="
                                + settings.get(CPUS) + "\n");
            } catch (IOException e) {
                throw new UncheckedIOException("cannot write the job's script in " + job.folder(), e);
            }
        }

        /** MaxArraySize bounds the indexes, and the scheduler's max_array_tasks may bound their count further. */
        private static int largestArray() {
            try {
                int largest = Pattern.compile("(?i)(?:MaxArraySize|max_array_tasks)\\s*=\\s*(\\d{1,9})")
                        .matcher(run(List.of("scontrol", "show", "config")))
                        .results()
                        .mapToInt(found -> Integer.parseInt(found.group(1)))
                        .min()
                        .orElse(1001);
                if (largest == 0) {
                    throw new InputException("this cluster allows no job arrays: its MaxArraySize is 0");
                }
                return largest;
            } catch (IOException e) {
                throw new UncheckedIOException(e.getMessage(), e);
            }
        }

        private static String run(List<String> command) throws IOException {
            var builder = new ProcessBuilder(command);
            // These would filter what squeue lists, or make sbatch wait.
            builder.environment().keySet().removeIf(name -> name.startsWith("SQUEUE_") || name.equals("SBATCH_WAIT"));
            Process process;
            try {
                process = builder.start();
            } catch (IOException e) {
                throw new InputException(
                        "launcher=slurm needs Slurm's '" + command.get(0)
                                + "' on the PATH; run the sweep on the cluster's login node",
                        e);
            }
            process.getOutputStream().close();
            CompletableFuture<String> errors = CompletableFuture.supplyAsync(
                    () -> process.errorReader().lines().collect(Collectors.joining(" ")));
            String output = process.inputReader().lines().collect(Collectors.joining("\n"));
            if (process.onExit().join().exitValue() != 0) {
                throw new IOException(command.get(0) + " failed: " + errors.join());
            }
            return output;
        }
    }
}
