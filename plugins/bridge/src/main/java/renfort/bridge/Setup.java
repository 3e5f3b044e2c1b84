package renfort.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import renfort.api.program.ProgramFailure;

/** One of a program's worlds on some settings, with what has been found out about it. Threads share it. */
final class Setup {
    final Program program;
    final String opening;
    final Description description;
    // Whether a process has seen its reset put another seed in the place of the one given.
    volatile boolean reseeds;

    private final Habits habits;
    private @Nullable Boolean obeysSeed;

    /**
     * How programs of one kind go wrong with seeds.
     *
     * @param mayReadClock whether it is worth a second's wait to see if the time is its seed
     * @param memory where a trial that was passed is noted, for as long as the program is unchanged
     */
    record Habits(String cure, boolean mayReadClock, Optional<Path> memory) {}

    Setup(Program program, String opening, Habits habits) {
        this.program = program;
        this.opening = opening;
        this.habits = habits;
        Program.Opened first = program.open(opening);
        description = first.description();
        program.close(first.child());
    }

    synchronized Optional<String> ignoredSeed() {
        if (obeysSeed == null) {
            obeysSeed = isKnownToObey() || tryIt();
        }
        return obeysSeed ? Optional.empty() : Optional.of(habits.cure);
    }

    private Optional<Path> note() {
        return habits.memory.map(folder -> folder.resolve("obeys-" + UUID.nameUUIDFromBytes(opening.getBytes(UTF_8))));
    }

    private boolean isKnownToObey() {
        return note().filter(Files::exists).isPresent();
    }

    /** A program that fails here is left to fail in training, which tells the episode and keeps the run. */
    private boolean tryIt() {
        try {
            boolean passed = SeedTrial.passes(this, habits.memory.isPresent(), habits.mayReadClock) && !reseeds;
            if (passed && note().isPresent()) {
                Files.write(note().get(), new byte[0]);
            }
            return passed;
        } catch (ProgramFailure | IOException e) {
            return true;
        }
    }
}
