package renfort.engine.statistics;

import java.util.Arrays;

/**
 * Gives rows that are sorted from the best their ranks. The first row of a rank was picked by its luck among all that
 * share it, so it is tested at a level that holds for every pair of them (Bonferroni). A row that differs from it goes
 * to the next rank with all below, and the fewer that are left are tested again, at their own level.
 */
public final class Ranks {
    /** Compares two rows by their indexes. */
    @FunctionalInterface
    public interface Test {
        /** The probability of so large a gap if the two were equally good. */
        double chance(int better, int worse);
    }

    private Ranks() {}

    /** Each row's rank, from 1: that of the first row which it cannot be told from. */
    public static int[] of(int rows, Test test) {
        int[] ranks = new int[rows];
        double[] chances = new double[rows];
        for (int leader = 0, end; leader < rows; leader = end) {
            end = rows;
            int tested = leader;
            for (int row = leader + 1; row < end; row++) {
                if (row > tested) {
                    chances[row] = test.chance(leader, row);
                    tested = row;
                }
                if (chances[row] < 1 - confidenceAmong(end - leader)) {
                    end = row;
                    row = leader;
                }
            }
            Arrays.fill(ranks, leader, end, leader + 1);
        }
        return ranks;
    }

    /** The confidence that each pair of so many needs, for all pairs together to have the usual one. */
    public static double confidenceAmong(int count) {
        return 1 - (1 - Interval.CONFIDENCE) / (count * (count - 1.0) / 2);
    }
}
