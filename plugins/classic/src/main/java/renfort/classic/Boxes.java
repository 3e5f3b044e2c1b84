package renfort.classic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import renfort.api.Factor;
import renfort.api.Space;
import renfort.api.setting.Range;

/** Cuts real numbers into boxes, whose combination is a state. A number on a cut belongs to the box above it. */
final class Boxes {
    private final List<String> names = new ArrayList<>();
    private final List<Range> bounds = new ArrayList<>();
    private double[][] cuts = {};

    Boxes cut(String name, Range range, double... at) {
        names.add(name);
        bounds.add(range);
        cuts = Arrays.copyOf(cuts, cuts.length + 1);
        cuts[cuts.length - 1] = at;
        return this;
    }

    Boxes evenly(String name, Range range, int boxes) {
        double width = range.max() - range.min();
        DoubleStream at = IntStream.range(1, boxes).mapToDouble(i -> range.min() + width * i / boxes);
        return cut(name, range, at.toArray());
    }

    Space space() {
        return new Space(IntStream.range(0, cuts.length)
                .mapToObj(i -> Factor.numbered(names.get(i), cuts[i].length + 1))
                .toList());
    }

    List<Range> bounds() {
        return List.copyOf(bounds);
    }

    int state(double[] numbers) {
        int state = 0;
        for (int i = 0; i < cuts.length; i++) {
            int box = 0;
            while (box < cuts[i].length && numbers[i] >= cuts[i][box]) {
                box++;
            }
            state = state * (cuts[i].length + 1) + box;
        }
        return state;
    }

    /** Writes the middle of each of a state's boxes. */
    void centre(int state, double[] into) {
        int rest = state;
        for (int i = cuts.length - 1; i >= 0; i--) {
            int box = rest % (cuts[i].length + 1);
            rest /= cuts[i].length + 1;
            double low = box == 0 ? bounds.get(i).min() : cuts[i][box - 1];
            double high = box == cuts[i].length ? bounds.get(i).max() : cuts[i][box];
            into[i] = (low + high) / 2;
        }
    }
}
