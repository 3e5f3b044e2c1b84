package renfort.api.network;

/** The rows that a batch's lanes have at one place of their boards. Distinct ones are numbered in the order of the lanes. */
final class Place {
    /** How many are distinct. */
    int count;

    /** By number. */
    final int[] rows;

    /** By lane. */
    final int[] numberOf;

    Place(int lanes) {
        rows = new int[lanes];
        numberOf = new int[lanes];
    }

    /** Adds a distinct row, and returns its number. */
    int add(int row) {
        rows[count] = row;
        return count++;
    }

    int rowOf(int lane) {
        return rows[numberOf[lane]];
    }
}
