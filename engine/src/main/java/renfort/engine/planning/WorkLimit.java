package renfort.engine.planning;

/** Bounds a computation by a count of its operations, which unlike a time is the same on every machine. */
public final class WorkLimit {
    private final Runnable checkpoint;
    private long left;

    /** @param checkpoint is run now and then, and may throw to give up */
    public WorkLimit(long most, Runnable checkpoint) {
        this.checkpoint = checkpoint;
        left = most;
    }

    void spend(long operations) throws Unsolvable {
        checkpoint.run();
        left -= operations;
        if (left < 0) {
            throw new Unsolvable("following every episode up to the time limit would take too long");
        }
    }
}
