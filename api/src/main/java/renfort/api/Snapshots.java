package renfort.api;

/**
 * A world that can be put back as it was, so that a learner can try an action without playing it. The trial's
 * generator is the learner's own, so it never foresees the real outcome.
 */
public interface Snapshots extends Ability, Environment {
    /** Notes all that the world remembers besides the state. The result puts that back, as often as it is run. */
    Runnable snapshot();

    /** A world whose {@code step} depends on its arguments alone, so that there is nothing to put back. */
    interface Memoryless extends Snapshots {
        @Override
        default Runnable snapshot() {
            return () -> {};
        }
    }
}
