package renfort.bridge;

import java.io.IOException;
import java.io.InputStream;

/**
 * Watches a pipe for a moment before its reader sleeps on it, since waking a core takes longer than most steps do. Where the reply does not come in
 * time, as when the cores are all busy, it watches ever more seldom.
 */
final class Lookout {
    private static final long WATCH_NANOS = 60_000;
    private static final int LONGEST_REST = 1024;

    // In replies that are not watched for.
    private int rest;
    private int restLeft;

    void watch(InputStream pipe) throws IOException {
        if (restLeft > 0) {
            restLeft--;
            return;
        }
        // A reply that is there at once was made on this very core, where watching only costs.
        boolean useful = pipe.available() == 0 && comesSoon(pipe);
        rest = useful ? rest / 2 : Math.min(LONGEST_REST, 2 * rest + 1);
        restLeft = useful ? 0 : rest;
    }

    private static boolean comesSoon(InputStream pipe) throws IOException {
        long began = System.nanoTime();
        while (System.nanoTime() - began < WATCH_NANOS) {
            if (pipe.available() > 0) {
                return true;
            }
            Thread.onSpinWait();
        }
        return false;
    }
}
