package renfort.api.network;

/** Lists the numbers that are not 0, which after a ReLU are few. Leaving zeros out of a product changes no result. */
final class NonZeros {
    /** Each one's index along its row or column, and its value. */
    int[] indices = {};

    float[] values = {};

    /** After {@link #readRows}, where each row's start. */
    int[] starts = {};

    /** Lists every row in turn, and returns the share that is not 0. */
    double readRows(Rows rows) {
        if (starts.length <= rows.values.length) {
            starts = new int[rows.values.length + 1];
            indices = new int[Math.multiplyExact(rows.values.length, rows.width)];
            values = new float[indices.length];
        }
        int count = 0;
        for (int row = 0; row < rows.count; row++) {
            for (int k = 0; k < rows.width; k++) {
                count = note(count, k, rows.values[row][k]);
            }
            starts[row + 1] = count;
        }
        return (double) count / rows.count / rows.width;
    }

    /** Lists one column of some of those rows in their place, and counts its numbers. */
    int readColumn(float[][] rows, int size, int column) {
        int count = 0;
        for (int row = 0; row < size; row++) {
            count = note(count, row, rows[row][column]);
        }
        return count;
    }

    /** Without a branch, which could not be foreseen. */
    private int note(int count, int index, float value) {
        indices[count] = index;
        values[count] = value;
        int bits = Float.floatToRawIntBits(value);
        return count + ((bits | -bits) >>> 31);
    }
}
