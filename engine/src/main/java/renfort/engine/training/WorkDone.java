package renfort.engine.training;

import org.jspecify.annotations.Nullable;

/** What all the threads of one job have done so far. */
public final class WorkDone {
    private final @Nullable WorkDone whole;
    private long steps;
    private double shares;
    private int training;
    private long since;
    private long nanos;

    public WorkDone() {
        whole = null;
    }

    /** Work whose steps and shares also count in another. */
    public WorkDone(WorkDone whole) {
        this.whole = whole;
    }

    synchronized void addSteps(long more) {
        steps += more;
        if (whole != null) {
            whole.addSteps(more);
        }
    }

    public synchronized void addShare(double more) {
        shares += more;
        if (whole != null) {
            whole.addShare(more);
        }
    }

    synchronized long steps() {
        return steps;
    }

    /** The sum over the seeds of the share done. */
    synchronized double shares() {
        return shares;
    }

    synchronized void startTraining() {
        if (training++ == 0) {
            since = System.nanoTime();
        }
    }

    synchronized void stopTraining() {
        if (--training == 0) {
            nanos += System.nanoTime() - since;
        }
    }

    /** The wall time during which at least one thread was training. */
    synchronized double seconds() {
        return (double) (nanos + (training > 0 ? System.nanoTime() - since : 0)) / 1e9;
    }
}
