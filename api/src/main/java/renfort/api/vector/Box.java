package renfort.api.vector;

import java.util.List;
import renfort.api.setting.Range;

/**
 * Some real numbers, and the range of each.
 *
 * @param shape their count; or a board's planes, rows and columns, where the column changes fastest
 * @param bounds a range for each number, or one for all. An observation may stray outside its own, except one from 0 to 1, which networks do not normalise
 */
public record Box(List<Integer> shape, List<Range> bounds) {
    private static final int MOST_NUMBERS = 1_000_000;

    public Box {
        shape = List.copyOf(shape);
        bounds = List.copyOf(bounds);
        double size = shape.stream().mapToDouble(side -> Math.max(0, side)).reduce(1, (a, b) -> a * b);
        if ((shape.size() != 1 && shape.size() != 3) || size < 1 || size > MOST_NUMBERS) {
            throw new IllegalArgumentException("a box holds 1 to 1,000,000 numbers, in a list or on a board of"
                    + " [planes, rows, columns], and cannot have the shape " + shape);
        } else if (bounds.size() != 1 && bounds.size() != size) {
            throw new IllegalArgumentException("a box takes one range for each number, or one for all");
        } else if (!bounds.stream().allMatch(range -> range.min() <= range.max())) {
            throw new IllegalArgumentException("a box's ranges go from their least to their most, unlike " + bounds);
        }
    }

    /** A number for each range. */
    public static Box of(Range... bounds) {
        return new Box(List.of(bounds.length), List.of(bounds));
    }

    public static Box of(int size, Range range) {
        return new Box(List.of(size), List.of(range));
    }

    /** Numbers from 0 to 1. Networks are quickest on at most seven planes that hold nothing but 0 and 1. */
    public static Box board(int planes, int rows, int columns) {
        return new Box(List.of(planes, rows, columns), List.of(Range.UNIT));
    }

    public boolean isBoard() {
        return shape.size() == 3;
    }

    public int size() {
        return shape.stream().reduce(1, (a, b) -> a * b);
    }

    public Range range(int index) {
        return bounds.get(bounds.size() == 1 ? 0 : index);
    }
}
