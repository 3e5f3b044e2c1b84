package renfort.api.program;

import java.util.Optional;
import renfort.api.Ability;
import renfort.api.vector.Action;

/** One copy of a world that a child process plays. It is also an environment or a simulator. */
public interface ProgramWorld extends Ability {
    /** A new copy, whose steps go together with this one's, on at most so many cores. */
    ProgramWorld another(int cores);

    /** Says what the next step will play. All that was announced is sent when the first of those steps is asked for. */
    void announce(Action action);

    /** How to mend the program, if a trial shows that its seed does not decide its episodes. */
    Optional<String> ignoredSeed();
}
