package renfort.slurm;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.api.Launcher;
import renfort.api.setting.Parameter;
import renfort.api.setting.Settings;

/** Submits a sweep as one job array, and finds it again in the queue. */
record SlurmLauncher(Settings settings, SlurmPrograms commands) implements Launcher {
    private static final String SCRIPT = "task.sh";
    /** For whoever looks for the job later: its user, the clusters that it was offered to, then the one that took it. */
    private static final String QUEUE = "queue.txt";

    private static final int USUAL_LARGEST_ARRAY = 1001;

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

    /** A job's number, then its cluster if one was asked for. A site's own wrapper may print other lines. */
    private static final Pattern ACCEPTED = Pattern.compile("(?m)^(\\d+)(?:;(\\S+))?\\s*$");

    /** Slurm's words for an exchange that broke after the request may have gone out. It never translates them. */
    private static final Pattern UNANSWERED = Pattern.compile(
            "Socket timed out|Zero Bytes were|(send|receive|shutdown) failure|Unexpected (message|missing socket)");

    private static final Pattern TOO_MANY = Pattern.compile("MaxSubmit|GrpSubmit|job submit limit");

    @Override
    public String submit(Job job) {
        String clusters = commands.clusters();
        int tasks = Math.min(largestArray(clusters), (job.runs() - 1) / settings.get(Slurm.PACK) + 1);
        write(
                job.folder().resolve(SCRIPT),
                TaskScript.of(job.command(), tasks, settings.get(Slurm.CPUS), settings.get(Slurm.MEMORY)));
        write(job.folder().resolve(QUEUE), user() + "\n" + clusters + "\n");
        SlurmPrograms.Result sbatch = commands.run("sbatch", options(job, tasks));
        // A status above 128 tells of a signal, such as Ctrl-C.
        if (sbatch.status() > 128
                || (sbatch.status() != 0 && UNANSWERED.matcher(sbatch.errors()).find())) {
            throw unknown(sbatch.failure());
        } else if (sbatch.status() != 0) {
            throw new InputException(sbatch.failure() + advice(sbatch.errors(), job, tasks));
        }
        MatchResult accepted = ACCEPTED.matcher(sbatch.output())
                .results()
                .reduce((earlier, later) -> later)
                .orElseThrow(() -> unknown("sbatch gave no job's number: " + sbatch.output()));
        String number = accepted.group(1);
        String cluster = accepted.group(2);
        if (cluster != null) {
            try {
                Files.writeString(job.folder().resolve(QUEUE), cluster + "\n", StandardOpenOption.APPEND);
            } catch (IOException e) {
                throw unknown("cannot note where job " + number + " went: " + e.getMessage());
            }
        }
        return "Slurm job " + number + " (" + tasks + (tasks == 1 ? " task" : " tasks") + "; 'scancel "
                + (cluster == null ? "" : "--clusters=" + cluster + " ") + number + "' stops it)";
    }

    private List<String> options(Job job, int tasks) {
        List<String> options = new ArrayList<>(List.of(
                "--parsable",
                "--job-name=" + job.name(),
                "--array=0-" + (tasks - 1),
                "--cpus-per-task=" + settings.get(Slurm.CPUS),
                "--chdir=" + job.folder(),
                "--output=task-%a.log"));
        for (Parameter<String> option : List.of(Slurm.PARTITION, Slurm.TIME, Slurm.ACCOUNT, Slurm.MEMORY)) {
            if (!settings.get(option).isEmpty()) {
                options.add("--" + (option.equals(Slurm.MEMORY) ? "mem" : option.name()) + "=" + settings.get(option));
            }
        }
        options.add(job.folder().resolve(SCRIPT).toString());
        return options;
    }

    private static String advice(String errors, Job job, int tasks) {
        return tasks > 1 && TOO_MANY.matcher(errors).find()
                ? ". Each of the " + tasks + " tasks counts as a job; a larger launcher.pack makes fewer, and"
                        + " launcher.pack=" + job.runs() + " makes one"
                : "";
    }

    @Override
    public boolean isAlive(String name) {
        return isQueued(name, user(), commands.clusters());
    }

    @Override
    public boolean isAlive(String name, Path folder) {
        try {
            List<String> queue =
                    Files.exists(folder.resolve(QUEUE)) ? Files.readAllLines(folder.resolve(QUEUE)) : List.of();
            return queue.size() < 2 ? isAlive(name) : isQueued(name, queue.get(0), queue.get(queue.size() - 1));
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + folder.resolve(QUEUE), e);
        }
    }

    /**
     * By name, since asking for the number of a job that Slurm has forgotten is an error. Naming one user spares the
     * controller from sending every job that it has.
     */
    private boolean isQueued(String name, String user, String clusters) {
        String[] options = {"--noheader", "--all", "--states=all", "--user=" + user, "--name=" + name, "--format=%T"};
        SlurmPrograms.Result squeue = commands.ask(clusters, "squeue", options);
        if (squeue.status() != 0) {
            throw unknown(squeue.failure());
        }
        // Some versions head each cluster's list with its name, in spite of --noheader.
        return squeue.output()
                .lines()
                .map(String::strip)
                .anyMatch(state -> !state.isEmpty() && !state.startsWith("CLUSTER:") && !OVER.contains(state));
    }

    /** The array must fit whichever cluster gets it, and scontrol asks one at a time. */
    private int largestArray(String clusters) {
        int largest = Stream.of(clusters.split(",", -1))
                .map(cluster -> commands.ask(cluster.equals("all") ? "" : cluster, "scontrol", "show", "config"))
                .mapToInt(SlurmLauncher::largestArray)
                .min()
                .orElseThrow();
        if (largest == 0) {
            throw new InputException("this cluster allows no job arrays: its MaxArraySize is 0");
        }
        return largest;
    }

    /** MaxArraySize bounds the indexes, and the scheduler's max_array_tasks may bound their count further. */
    private static int largestArray(SlurmPrograms.Result configuration) {
        if (configuration.status() != 0) {
            throw new InputException(configuration.failure() + ". Nothing was submitted");
        }
        return Pattern.compile("(?i)(?:MaxArraySize|max_array_tasks)\\s*=\\s*(\\d{1,9})")
                .matcher(configuration.output())
                .results()
                .mapToInt(found -> Integer.parseInt(found.group(1)))
                .min()
                .orElse(USUAL_LARGEST_ARRAY);
    }

    private static String user() {
        return System.getProperty("user.name");
    }

    private static void write(Path file, String text) {
        try {
            Files.writeString(file, text);
        } catch (IOException e) {
            throw new InputException("cannot write " + file + ", so nothing was submitted: " + e.getMessage(), e);
        }
    }

    private static UncheckedIOException unknown(String why) {
        return new UncheckedIOException(why, new IOException(why));
    }
}
