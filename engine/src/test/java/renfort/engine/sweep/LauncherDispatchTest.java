package renfort.engine.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import renfort.api.InputException;
import renfort.api.Launcher;
import renfort.api.LauncherProvider;
import renfort.api.setting.Settings;
import renfort.engine.files.Folders;
import renfort.engine.files.Json;
import renfort.engine.files.JsonBinder;
import renfort.engine.fixtures.WithEngine;
import renfort.engine.monitor.Interruption;
import renfort.engine.monitor.Monitor;

/** Sweeps through a mock launcher, in simulated time. */
class LauncherDispatchTest extends WithEngine {
    private static final String SMALL = "env=gridworld episodes=[2,3] seeds=1";

    private final List<Launcher.Job> submitted = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final Interruption interruption = new Interruption();
    private final Monitor monitor = new Monitor() {
        @Override
        public Interruption interruption() {
            return interruption;
        }

        @Override
        public void note(String message) {
            notes.add(message);
        }
    };

    private Duration now = Duration.ZERO;
    private Runnable asTimePasses = () -> {};
    private Consumer<Launcher.Job> onSubmit = this::work;
    private BooleanSupplier alive = () -> false;

    private final class Mock implements LauncherProvider, Launcher {
        @Override
        public String id() {
            return "mock";
        }

        @Override
        public String summary() {
            return "Does as the test says";
        }

        @Override
        public Launcher create(Settings settings) {
            return this;
        }

        @Override
        public String submit(Job job) {
            submitted.add(job);
            onSubmit.accept(job);
            return "job " + submitted.size();
        }

        @Override
        public boolean isAlive(String name) {
            return alive.getAsBoolean();
        }
    }

    @BeforeEach
    void installLauncher() {
        install(new Mock());
    }

    private void work(Launcher.Job job) {
        new JobFolder(job.folder()).work(workbench(), 0, 1, OptionalLong.of(1), Monitor.silent());
    }

    private LauncherDispatch dispatch() {
        return new LauncherDispatch(workbench(), draft("launcher=mock"), List.of("renfort"), time -> {
            now = now.plus(time);
            asTimePasses.run();
        });
    }

    private Sweep sweep(String settings) {
        return new Sweep(workbench(), Grid.of(draft(settings), Set.of(), workbench(), Monitor.silent()), "sweep");
    }

    private Sweep finish() {
        Sweep sweep = sweep(SMALL);
        dispatch().await(sweep, dispatch().submit(sweep, monitor), monitor);
        return sweep;
    }

    private void atSecond(int second, Runnable event) {
        asTimePasses = () -> {
            if (now.equals(Duration.ofSeconds(second))) {
                event.run();
            }
        };
    }

    private void moveRuns(String from, String to) {
        try {
            for (Path run : Folders.entries(folder.resolve(from))) {
                Files.move(run, Files.createDirectories(folder.resolve(to)).resolve(run.getFileName()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static UncheckedIOException silence() {
        return new UncheckedIOException("no answer", new IOException());
    }

    private List<Path> jobs() throws IOException {
        return Folders.entries(folder.resolve("runs/.jobs"));
    }

    @Test
    void runsThatShowAMinuteAfterTheirJobEndedAreNoFailures() {
        onSubmit = job -> {};
        atSecond(61, () -> work(submitted.get(0)));
        Sweep sweep = finish();
        assertThat(sweep.failures()).isEmpty();
        assertThat(sweep.trained()).isEqualTo(2);
    }

    @Test
    void norAreTheySubmittedAgainMeanwhile() {
        dispatch().submit(sweep(SMALL), monitor);
        moveRuns("runs", "unseen");
        dispatch().tidy(sweep(SMALL));
        atSecond(45, () -> moveRuns("unseen", "runs"));
        assertThat(finish().trained()).isEqualTo(2);
        assertThat(submitted).hasSize(1);
    }

    @Test
    void aJobThatDiedInSilenceFailsAfterTheWaitAndKeepsItsLogs() throws IOException {
        onSubmit = job -> {};
        assertThat(finish().failures())
                .hasSize(2)
                .allMatch(failure -> failure.error()
                        .endsWith("The logs are in " + submitted.get(0).folder()));
        onSubmit = this::work;
        dispatch().tidy(finish());
        assertThat(jobs()).containsExactly(submitted.get(0).folder());
    }

    @Test
    void aTaskThatWasStoppedSaysSoAndIsNotWaitedFor() {
        Monitor stopped = Monitor.silent();
        stopped.interruption().request();
        onSubmit = job -> new JobFolder(job.folder()).work(workbench(), 0, 1, OptionalLong.of(1), stopped);
        assertThat(finish().failures())
                .hasSize(2)
                .allMatch(failure -> failure.error().contains("cancelled"));
        assertThat(now).isEqualTo(Duration.ofSeconds(1));
    }

    @Test
    void aFailoverIsWaitedOutAndToldOnce() {
        alive = () -> {
            if (now.toSeconds() < 300) {
                throw silence();
            }
            return false;
        };
        assertThat(finish().trained()).isEqualTo(2);
        assertThat(notes).filteredOn(note -> note.contains("no answer")).hasSize(1);
    }

    @Test
    void aSchedulerThatNeverAnswersGetsNoSecondJob() throws IOException {
        onSubmit = job -> {};
        alive = () -> {
            throw silence();
        };
        for (int time = 0; time < 2; time++) {
            assertThatThrownBy(this::finish).hasMessageContainingAll("no answer", "the same command finds it again");
        }
        assertThat(jobs()).containsExactly(submitted.get(0).folder());
    }

    @Test
    void aJobWhoseSubmissionTimedOutIsFoundAndKeepsItsPlan() {
        onSubmit = job -> {
            throw silence();
        };
        alive = () -> now.toSeconds() >= 10 && now.toSeconds() < 200;
        atSecond(100, () -> work(submitted.get(0)));
        assertThat(finish().trained()).isEqualTo(2);
        assertThat(submitted).hasSize(1);
    }

    @Test
    void oneThatShowsOnlyLaterIsFoundByTheNextSweep() {
        onSubmit = job -> {
            throw silence();
        };
        assertThatThrownBy(this::finish).hasMessageContaining("No such job has shown");
        alive = () -> true;
        assertThat(dispatch().submit(sweep(SMALL), monitor)).hasSize(1);
        assertThat(submitted).hasSize(1);
    }

    @Test
    void aRefusedJobLeavesNothing() throws IOException {
        onSubmit = job -> {
            throw new InputException("refused");
        };
        assertThatThrownBy(this::finish).hasMessage("refused");
        assertThat(folder.resolve("runs/.jobs").toFile().list()).containsExactly(".gitignore");
    }

    @Test
    void aSweepWaitsWhileAnotherSubmitsButNotForOneThatWasKilled() throws IOException {
        Path turn = write("runs/.jobs/.submitting", "");
        atSecond(20, interruption::request);
        assertThatThrownBy(this::finish).isInstanceOf(CancellationException.class);
        assertThat(submitted).isEmpty();
        Files.setLastModifiedTime(turn, FileTime.from(Instant.now().minusSeconds(121)));
        onSubmit = job -> assertThat(turn).exists();
        assertThat(dispatch().submit(sweep(SMALL), Monitor.silent())).hasSize(1);
        assertThat(turn).doesNotExist();
    }

    @Test
    void aPlanThatCannotBeReadBlocksNothing() {
        Path plan = write("runs/.jobs/renfort-20260101-000000-abcdef/plan.json", "{\"launcher\": \"mock\", \"comb");
        assertThat(finish().trained()).isEqualTo(2);
        assertThat(notes).anyMatch(note -> note.startsWith(plan + ": its JSON is malformed"));
    }

    @Test
    void onlyTheFoldersOfJobsThatEndedWellOrNeverBeganAreRemoved() throws IOException {
        Path mine = write("runs/.jobs/my-notes/a.txt", "").getParent();
        Path killed = write("runs/.jobs/renfort-20260101-000000-abcdef/inputs/a", "")
                .getParent()
                .getParent();
        Path underWay = write("runs/.jobs/renfort-20260102-000000-abcdef/inputs/a", "")
                .getParent()
                .getParent();
        for (Path old : List.of(mine, killed)) {
            Files.setLastModifiedTime(old, FileTime.from(Instant.now().minus(Duration.ofDays(2))));
        }
        Sweep sweep = finish();
        alive = () -> true;
        dispatch().tidy(sweep);
        assertThat(jobs())
                .containsExactlyInAnyOrder(mine, underWay, submitted.get(0).folder());
        alive = () -> false;
        dispatch().tidy(sweep);
        assertThat(jobs()).containsExactly(mine, underWay);
    }

    @Test
    void aPlanOfTheMostCombinationsReadsBack() throws IOException {
        onSubmit = job -> {};
        dispatch().submit(sweep(SMALL), monitor);
        Path file = submitted.get(0).folder().resolve("plan.json");
        JobFolder.Plan small = JsonBinder.read(Files.readString(file), JobFolder.Plan.class);
        // Resolving so many experiments would be slow, so all but the last are copies.
        List<JobFolder.Entry> entries =
                new ArrayList<>(Collections.nCopies(99_999, small.combinations().get(0)));
        entries.add(small.combinations().get(1));
        Files.writeString(file, Json.write(new JobFolder.Plan(small.launcher(), small.origin(), entries)));
        assertThat(Files.size(file)).isGreaterThan(15_000_000);

        new JobFolder(file.getParent()).work(workbench(), 99_999, 100_000, OptionalLong.of(1), Monitor.silent());
        assertThat(workbench().runs().find("last").record().experiment()).containsEntry("episodes", "3");
    }
}
