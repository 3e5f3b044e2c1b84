package renfort.api.network;

import java.util.Arrays;

/** The distinct rows that a batch's lanes have at one place of their boards, numbered in the order of the lanes. */
final class SharedRows {
    int count;

    /** By number. */
    int[] rows = {};

    /** By lane. */
    int[] numberOf = {};

    // By row. It is never cleared: a number counts only if 'rows' says the same.
    private int[] numbers = {};
    // The lanes that share a row, as a list: by number its first lane, and by lane the next.
    private int[] first = {};
    private int[] next = {};

    void read(int[] rowOf, int lanes, int mostRows) {
        if (rows.length < lanes || numbers.length < mostRows) {
            rows = new int[lanes];
            numberOf = new int[lanes];
            first = new int[lanes];
            next = new int[lanes];
            numbers = new int[mostRows];
        }
        int met = 0;
        for (int lane = 0; lane < lanes; lane++) {
            int row = rowOf[lane];
            if (numbers[row] >= met || rows[numbers[row]] != row) {
                rows[met] = row;
                numbers[row] = met++;
            }
            numberOf[lane] = numbers[row];
        }
        count = met;
    }

    /** For each distinct row, the sum of what its lanes have. {@code scratch} has room for a row a lane. */
    void sumByRow(float[][] byLane, int lanes, float[][] scratch, float[][] sums, int width) {
        Arrays.fill(first, 0, count, -1);
        for (int lane = lanes - 1; lane >= 0; lane--) {
            next[lane] = first[numberOf[lane]];
            first[numberOf[lane]] = lane;
        }
        for (int number = 0; number < count; number++) {
            int sharing = 0;
            for (int lane = first[number]; lane >= 0; lane = next[lane]) {
                scratch[sharing++] = byLane[lane];
            }
            Layer.KERNELS.sum(scratch, sharing, sums[number], width);
        }
    }
}
