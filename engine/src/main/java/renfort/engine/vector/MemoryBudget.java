package renfort.engine.vector;

import renfort.api.InputException;
import renfort.api.setting.Numbers;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;

/** Adds up what a seed's training is about to allocate, and refuses it if that cannot fit. */
final class MemoryBudget {
    /** A checkpoint holds all of it again as bytes, in a buffer that grows, and once more while it is packed. */
    private static final int COPIES_WHILE_SAVING = 5;

    private final long seedsAtOnce;
    private double reserved;

    MemoryBudget(Experiment experiment) {
        seedsAtOnce = Math.min(
                experiment.get(RunSettings.SEEDS),
                experiment.get(RunSettings.THREADS).orElse(Runtime.getRuntime().availableProcessors()));
    }

    void reserve(String what, double bytes) {
        reserved += bytes;
        double needed = reserved * COPIES_WHILE_SAVING * (double) seedsAtOnce;
        double heap = (double) Runtime.getRuntime().maxMemory();
        String takes = what + " takes " + size(bytes);
        if (reserved > Integer.MAX_VALUE) {
            throw new InputException(takes + ", and all that a seed holds must stay under " + size(Integer.MAX_VALUE)
                    + " to be saved. Make it smaller");
        } else if (needed > heap) {
            throw new InputException(takes + ". Training and saving "
                    + (seedsAtOnce == 1 ? "" : seedsAtOnce + " seeds at once ") + "would need " + size(needed)
                    + ", and Java has " + size(heap) + ". Make it smaller, "
                    + (seedsAtOnce == 1 ? "" : "use fewer threads, ") + "or give Java more, as in RENFORT_OPTS=-Xmx"
                    + (long) Math.ceil(1.2 * needed / 1e9) + "g");
        }
    }

    private static String size(double bytes) {
        return bytes < 1e9 ? Numbers.round(bytes / 1e6, 3) + " MB" : Numbers.round(bytes / 1e9, 3) + " GB";
    }
}
