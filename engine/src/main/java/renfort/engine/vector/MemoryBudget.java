package renfort.engine.vector;

import renfort.api.InputException;
import renfort.api.setting.Numbers;

/** Adds up what a seed's learner is about to allocate, and refuses it if that cannot fit. */
public final class MemoryBudget {
    /** A checkpoint holds all of it again as bytes, in a buffer that grows, and once more while it is packed. */
    private static final int COPIES_WHILE_SAVING = 5;

    /** The stored bytes, the learner's section of them, and what is read from that. */
    private static final int COPIES_WHILE_READING = 3;

    private final String work;
    private final double copies;
    private final String cures;
    private final int seedsAtOnce;
    private double reserved;

    private MemoryBudget(String work, int seedsAtOnce, int copiesOfEach, String cures) {
        this.seedsAtOnce = seedsAtOnce;
        this.work = work;
        copies = copiesOfEach * (double) seedsAtOnce;
        this.cures = cures;
    }

    public static MemoryBudget forTraining(int seedsAtOnce) {
        return seedsAtOnce == 1
                ? new MemoryBudget(
                        "Training and saving",
                        1,
                        COPIES_WHILE_SAVING,
                        "Make it smaller, by copies or the learner's settings, or give")
                : new MemoryBudget(
                        "Training and saving " + seedsAtOnce + " seeds at once",
                        seedsAtOnce,
                        COPIES_WHILE_SAVING,
                        "Make it smaller, use fewer threads, or give");
    }

    /** For a stored policy that is only played. */
    public static MemoryBudget forReading() {
        return new MemoryBudget("Reading it", 1, COPIES_WHILE_READING, "Give");
    }

    /** How many seeds share the machine. */
    int seedsAtOnce() {
        return seedsAtOnce;
    }

    void reserve(String what, double bytes) {
        reserved += bytes;
        double needed = reserved * copies;
        double heap = (double) Runtime.getRuntime().maxMemory();
        String takes = what + " takes " + size(bytes);
        if (reserved > Integer.MAX_VALUE) {
            throw new InputException(takes + ", and all that a seed holds must stay under " + size(Integer.MAX_VALUE)
                    + " to be saved. Make it smaller");
        } else if (needed > heap) {
            throw new InputException(
                    takes + ". " + work + " would need " + size(needed) + ", and Java has " + size(heap) + ". " + cures
                            + " Java more, as in RENFORT_OPTS=-Xmx" + (long) Math.ceil(1.2 * needed / 1e9) + "g");
        }
    }

    private static String size(double bytes) {
        return bytes < 1e9 ? Numbers.round(bytes / 1e6, 3) + " MB" : Numbers.round(bytes / 1e9, 3) + " GB";
    }
}
