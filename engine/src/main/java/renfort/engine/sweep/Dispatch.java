package renfort.engine.sweep;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.api.Launcher;
import renfort.api.LauncherProvider;
import renfort.api.setting.Settings;
import renfort.api.setting.Spelling;
import renfort.engine.Monitor;
import renfort.engine.Workbench;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Plugin;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Setting;
import renfort.engine.files.Folders;
import renfort.engine.files.TextFiles;

/** Has a launcher train the rest of a sweep, and gathers the results through the folder of runs. */
public final class Dispatch {
    private static final long FIRST_PAUSE_NANOS = 1_000_000_000L;
    private static final long LONGEST_PAUSE_NANOS = 30_000_000_000L;
    /** A busy scheduler may fail to answer now and then. */
    private static final int MOST_SILENCES = 10;

    private final Workbench workbench;
    private final Plugin plugin;
    private final Launcher launcher;
    private final List<String> command;
    private final Path jobs;

    /**
     * @param settings {@code launcher}, and its parameters
     * @param command starts this program on another machine; given a job's folder, it calls {@link JobFolder#work}
     */
    public Dispatch(Workbench workbench, Draft settings, List<String> command) {
        this.workbench = workbench;
        this.command = command;
        jobs = workbench.runs().folder().toAbsolutePath().resolve(".jobs");
        Setting id = settings.get(Kind.LAUNCHER.key())
                .orElseThrow(() -> new InputException(settings.settings().get(0).key()
                        + " needs a launcher: choose one with launcher=ID; 'plugins' lists them"));
        plugin = workbench.catalog().get(Kind.LAUNCHER, id.value());
        settings.settings().stream()
                .filter(each -> !each.equals(id) && !plugin.declares(each.key()))
                .findFirst()
                .ifPresent(stray -> {
                    throw Spelling.unknown(
                                    "setting of " + plugin.id(),
                                    stray.key(),
                                    plugin.parameters().stream()
                                            .map(Kind.LAUNCHER::key)
                                            .toList())
                            .at(stray.place());
                });
        Settings values = settings.values(Kind.LAUNCHER);
        plugin.parameters().forEach(values::get);
        launcher = plugin.call("while starting", () -> ((LauncherProvider) plugin.provider()).create(values));
    }

    /**
     * Submits what no living job has in hand.
     *
     * @return the jobs that hold the rest of the sweep
     */
    public List<JobFolder> submit(Sweep sweep, Monitor monitor) {
        try {
            Files.createDirectories(jobs);
            Files.writeString(jobs.resolve(".gitignore"), "*\n");
            // Closing the channel frees the lock, which keeps two sweeps from both finding nothing.
            try (FileChannel lock =
                    FileChannel.open(jobs.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                lock.lock();
                return submitAlone(sweep, monitor);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private List<JobFolder> submitAlone(Sweep sweep, Monitor monitor) throws IOException {
        Set<String> free =
                sweep.rest().stream().map(Combination::fingerprint).collect(Collectors.toCollection(HashSet::new));
        List<JobFolder> holders = new ArrayList<>();
        for (JobFolder job : Folders.entries(jobs).stream()
                .map(JobFolder::new)
                .filter(JobFolder::hasPlan)
                .toList()) {
            JobFolder.Plan plan = job.plan();
            List<String> held = plan.combinations().stream()
                    .map(JobFolder.Entry::fingerprint)
                    .filter(free::contains)
                    .toList();
            if (!held.isEmpty() && plan.launcher().equals(plugin.id()) && launcher.isAlive(job.name())) {
                monitor.note("Found " + job.description() + ", which has " + held.size()
                        + " of these combinations in hand.");
                held.forEach(free::remove);
                holders.add(job);
            }
        }
        // A job may have finished some just before it was found to be over.
        sweep.look();
        List<Combination> fresh = sweep.rest().stream()
                .filter(each -> free.contains(each.fingerprint()))
                .toList();
        if (!fresh.isEmpty()) {
            JobFolder job = JobFolder.create(jobs, plugin.id(), sweep.origin(), fresh, workbench.catalog());
            try {
                job.describe(launcher.submit(new Launcher.Job(
                        job.name(),
                        fresh.size(),
                        Stream.concat(command.stream(), Stream.of(job.path().toString()))
                                .toList(),
                        job.path())));
            } catch (InputException e) {
                Folders.delete(job.path());
                throw e;
            }
            monitor.note("Submitted " + job.description() + ".");
            holders.add(job);
        }
        return holders;
    }

    /** Waits for the jobs to end, unless interrupted, which leaves them running. */
    public void await(Sweep sweep, List<JobFolder> holders, Monitor monitor) {
        Set<String> wanted = sweep.rest().stream().map(Combination::fingerprint).collect(Collectors.toSet());
        List<JobFolder> alive = new ArrayList<>(holders);
        int silences = 0;
        try {
            for (long pause = FIRST_PAUSE_NANOS;
                    !alive.isEmpty();
                    pause = Math.min(LONGEST_PAUSE_NANOS, pause + pause / 8)) {
                long ended = 0;
                for (JobFolder job : holders) {
                    ended += job.ended().stream().filter(wanted::contains).count();
                }
                for (long until = System.nanoTime() + pause;
                        System.nanoTime() - until < 0;
                        LockSupport.parkNanos(100_000_000)) {
                    monitor.progress((double) ended / wanted.size(), 0);
                    if (monitor.interruption().requested()) {
                        monitor.note("The job goes on; the same command finds it again.");
                        sweep.look();
                        return;
                    }
                }
                try {
                    alive.removeIf(job -> !launcher.isAlive(job.name()));
                    silences = 0;
                } catch (UncheckedIOException e) {
                    if (++silences == MOST_SILENCES) {
                        throw e;
                    }
                }
            }
            gather(sweep, holders);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static void gather(Sweep sweep, List<JobFolder> holders) throws IOException {
        sweep.look();
        String logs = holders.stream().map(job -> job.path().toString()).collect(Collectors.joining(" and "));
        for (Combination missing : sweep.rest()) {
            var error = new StringBuilder();
            for (JobFolder job : holders) {
                error.append(job.error(missing));
            }
            sweep.fail(
                    missing,
                    error.isEmpty()
                            ? "its task was cancelled, ran out of time or died; sweep again to finish it. The logs are in "
                                    + logs
                            : error.toString());
        }
    }

    private UncheckedIOException failure(IOException cause) {
        return new UncheckedIOException("cannot use " + jobs + ": " + TextFiles.cause(cause), cause);
    }
}
