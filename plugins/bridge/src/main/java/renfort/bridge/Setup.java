package renfort.bridge;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One of a program's worlds on some settings, with what has been found out about it. Threads share it. */
final class Setup {
    final Program program;
    final String opening;
    final Description description;

    private final Habits habits;
    private @Nullable Boolean obeysSeed;

    /**
     * How programs of one kind go wrong with seeds.
     *
     * @param mayReadClock whether it is worth a second's wait to see if the time is its seed
     */
    record Habits(String cure, boolean mayReadClock) {}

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
            obeysSeed = SeedTrial.passes(this, habits.mayReadClock);
        }
        return obeysSeed ? Optional.empty() : Optional.of(habits.cure);
    }
}
