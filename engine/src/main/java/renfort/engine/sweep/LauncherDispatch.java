package renfort.engine.sweep;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;
import renfort.api.Launcher;
import renfort.api.LauncherProvider;
import renfort.engine.Workbench;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Experiment;
import renfort.engine.files.Folders;
import renfort.engine.files.TextFiles;
import renfort.engine.monitor.Monitor;

/** Has a launcher train the rest of a sweep, and gathers the results through the folder of runs. */
public final class LauncherDispatch {
    /** NFS may show a folder as it was 60 seconds ago. */
    private static final Duration SLOW_FILES = Duration.ofSeconds(70);
    /** Slurm's backup controller takes over after two minutes by default, and a restart may take longer. */
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(15);
    /** How long a job whose submission got no answer has to show. */
    private static final Duration SLOW_QUEUE = Duration.ofSeconds(30);
    /** A sweep that has held its turn for longer was killed. */
    private static final Duration LONGEST_TURN = Duration.ofMinutes(2);

    private static final Duration FOREVER = ChronoUnit.FOREVER.getDuration();

    /** A job, and the fingerprints of the combinations that a sweep expects of it. */
    public record Share(JobFolder job, Set<String> fingerprints) {}

    private final Workbench workbench;
    private final Plugin plugin;
    private final Launcher launcher;
    private final List<String> command;
    private final Path jobs;
    private @Nullable Path turn;
    private final Consumer<Duration> sleep;

    /**
     * @param settings {@code launcher}, and its parameters
     * @param command starts this program on another machine; given a job's folder, it calls {@link JobFolder#work}
     */
    public LauncherDispatch(Workbench workbench, Draft settings, List<String> command) {
        this(workbench, settings, command, time -> LockSupport.parkNanos(time.toNanos()));
    }

    /** @param sleep lets time pass */
    public LauncherDispatch(Workbench workbench, Draft settings, List<String> command, Consumer<Duration> sleep) {
        this.sleep = sleep;
        this.workbench = workbench;
        this.command = command;
        jobs = workbench.runs().folder().toAbsolutePath().resolve(".jobs");
        Experiment chosen = Experiment.resolve(settings, workbench.catalog(), Slot.LAUNCHER);
        plugin = chosen.plugin(Slot.LAUNCHER);
        launcher = plugin.call(
                "while starting", () -> ((LauncherProvider) plugin.provider()).create(chosen.settings(Slot.LAUNCHER)));
    }

    /** Submits what no living job has in hand, and returns the jobs that hold the rest of the sweep. */
    public List<Share> submit(Sweep sweep, Monitor monitor) {
        try {
            Files.createDirectories(jobs);
            Files.writeString(jobs.resolve(".gitignore"), "*\n");
            Path taken = takeTurn(monitor);
            turn = taken;
            try {
                return submitAlone(sweep, monitor);
            } finally {
                turn = null;
                Files.deleteIfExists(taken);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Keeps two sweeps from both finding nothing. A cluster's file system may lack locks, but makes a file only once. */
    private Path takeTurn(Monitor monitor) throws IOException {
        Path file = jobs.resolve(".submitting");
        var waiting = new Backoff(FOREVER, monitor, sleep);
        while (true) {
            try {
                return Files.createFile(file);
            } catch (FileAlreadyExistsException e) {
                if (JobFolder.isWithin(LONGEST_TURN, file)) {
                    waiting.explain("Another sweep is submitting a job; waiting for it.");
                    waiting.pause();
                } else {
                    Files.deleteIfExists(file);
                }
            }
        }
    }

    private List<Share> submitAlone(Sweep sweep, Monitor monitor) throws IOException {
        Set<String> free = sweep.awaited();
        List<Share> shares = new ArrayList<>();
        for (JobFolder job : JobFolder.all(jobs)) {
            Set<String> held = planned(job, monitor::note);
            held.retainAll(free);
            if (!held.isEmpty() && !isAlive(job, monitor)) {
                held.removeIf(each -> !job.hasFinishedWithin(SLOW_FILES, each));
            }
            if (!held.isEmpty()) {
                monitor.note("Found " + job.description() + ", which has " + held.size()
                        + " of these combinations in hand.");
                free.removeAll(held);
                shares.add(new Share(job, held));
            }
        }
        // A job may have finished some just before it was found to be over.
        sweep.look();
        free.retainAll(sweep.awaited());
        if (!free.isEmpty()) {
            shares.add(new Share(start(sweep, free, monitor), free));
        }
        return shares;
    }

    /** The fingerprints in the plan of one of this launcher's jobs. */
    private Set<String> planned(JobFolder job, Consumer<String> problems) {
        try {
            return Optional.of(job)
                    .filter(JobFolder::hasPlan)
                    .map(JobFolder::plan)
                    .filter(plan -> plan.launcher().equals(plugin.id()))
                    .map(JobFolder.Plan::fingerprints)
                    .orElseGet(HashSet::new);
        } catch (InputException e) {
            problems.accept(e.getMessage() + ". That job is passed over; you may remove its folder.");
            return new HashSet<>();
        }
    }

    private JobFolder start(Sweep sweep, Set<String> fingerprints, Monitor monitor) throws IOException {
        List<Combination> fresh = sweep.rest().stream()
                .filter(each -> fingerprints.contains(each.fingerprint()))
                .toList();
        JobFolder job = JobFolder.create(jobs, plugin.id(), sweep.origin(), fresh, workbench.catalog());
        try {
            List<String> task = new ArrayList<>(command);
            task.add(job.path().toString());
            job.describe(launcher.submit(new Launcher.Job(job.name(), fresh.size(), List.copyOf(task), job.path())));
        } catch (InputException e) {
            Folders.delete(job.path());
            throw e;
        } catch (UncheckedIOException e) {
            // Its folder stays whatever happens, since its tasks may yet come for their plan.
            monitor.note(e.getMessage() + ". The job may have been accepted all the same; looking for it.");
            var waiting = new Backoff(SLOW_QUEUE, monitor, sleep);
            while (!isAlive(job, monitor) && job.ended().isEmpty()) {
                if (!waiting.pause()) {
                    throw unanswered(
                            e, "No such job has shown; the same command looks again before it submits another");
                }
            }
        }
        monitor.note("Submitted " + job.description() + ".");
        return job;
    }

    /** Asks until the scheduler answers. */
    private boolean isAlive(JobFolder job, Monitor monitor) {
        var waiting = new Backoff(LONGEST_SILENCE, monitor, sleep);
        while (true) {
            if (turn != null) {
                // A turn that shows no sign of life is taken for that of a killed sweep.
                var unused = turn.toFile().setLastModified(System.currentTimeMillis());
            }
            try {
                return launcher.isAlive(job.name(), job.path());
            } catch (UncheckedIOException e) {
                waiting.explain(
                        e.getMessage() + ". Asking again, for " + LONGEST_SILENCE.toMinutes() + " minutes at most.");
                if (!waiting.pause()) {
                    throw unanswered(e, "The job is left as it is; the same command finds it again");
                }
            }
        }
    }

    /** Waits for the jobs to end, unless interrupted, which leaves them running. */
    public void await(Sweep sweep, List<Share> shares, Monitor monitor) {
        int expected =
                shares.stream().mapToInt(share -> share.fingerprints.size()).sum();
        List<Share> alive = new ArrayList<>(shares);
        try {
            var waiting = new Backoff(FOREVER, monitor, sleep);
            while (!alive.isEmpty()) {
                long ended = 0;
                for (Share share : shares) {
                    ended += share.job.ended().stream()
                            .filter(share.fingerprints::contains)
                            .count();
                }
                double done = (double) ended / expected;
                waiting.pause(() -> monitor.progress(done, 0));
                alive.removeIf(share -> !isAlive(share.job, monitor));
            }
            gather(sweep, shares, monitor);
        } catch (CancellationException e) {
            monitor.note("The job goes on; the same command finds it again.");
            sweep.look();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void gather(Sweep sweep, List<Share> shares, Monitor monitor) throws IOException {
        var waiting = new Backoff(SLOW_FILES, monitor, sleep);
        Map<String, String> causes = new HashMap<>();
        boolean unexplained;
        do {
            sweep.look();
            Set<String> rest = sweep.awaited();
            unexplained = false;
            for (Share share : shares) {
                for (String missing :
                        share.fingerprints.stream().filter(rest::contains).toList()) {
                    String error = share.job.error(missing);
                    unexplained |= error.isEmpty();
                    causes.put(
                            missing,
                            error.isEmpty() || error.equals(JobFolder.STOPPED)
                                    ? JobFolder.STOPPED + ". The logs are in " + share.job.path()
                                    : error);
                }
            }
            if (unexplained) {
                waiting.explain("The job is over, but some runs do not show; a shared folder may take a minute.");
            }
        } while (unexplained && waiting.pause());
        sweep.rest()
                .forEach(missing -> sweep.fail(missing, causes.getOrDefault(missing.fingerprint(), JobFolder.STOPPED)));
    }

    /** Removes the folders of the jobs that ended well, and those that a kill left without a plan. */
    public void tidy(Sweep sweep) {
        Set<String> awaited = sweep.awaited();
        try {
            for (JobFolder job : JobFolder.all(jobs)) {
                Set<String> planned = planned(job, problem -> {});
                boolean endedWell = !planned.isEmpty()
                        && Collections.disjoint(planned, awaited)
                        && planned.stream().allMatch(job::hasFinished)
                        && !launcher.isAlive(job.name(), job.path());
                if (endedWell || (!job.hasPlan() && !JobFolder.isWithin(Duration.ofDays(1), job.path()))) {
                    Folders.delete(job.path());
                }
            }
        } catch (IOException | UncheckedIOException | InputException e) {
            // No result depends on this, and the next sweep tries again.
        }
    }

    private static UncheckedIOException unanswered(UncheckedIOException silence, String advice) {
        return new UncheckedIOException(silence.getMessage() + ". " + advice, new IOException(silence));
    }

    private UncheckedIOException failure(IOException cause) {
        return TextFiles.failure("cannot use " + jobs, cause);
    }
}
