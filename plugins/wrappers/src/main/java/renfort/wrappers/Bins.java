package renfort.wrappers;

import java.util.List;
import java.util.stream.IntStream;
import renfort.api.Factor;
import renfort.api.setting.Numbers;
import renfort.api.setting.Range;

/** One real number's bins, by the edges between them. The first and the last take whatever lies beyond. */
record Bins(List<Double> edges) {
    /** Gymnasium writes the largest float for a side that has no bound. */
    private static final double UNBOUNDED = 1e30;

    /** Equal bins within bounds. Without, they are equal in x / (1 + |x|), and so finest near 0 or near the one bound. */
    static Bins of(Range range, int count) {
        boolean below = range.min() > -UNBOUNDED;
        boolean above = range.max() < UNBOUNDED;
        return new Bins(IntStream.range(1, range.min() == range.max() ? 1 : count)
                .mapToObj(edge -> {
                    double share = (double) edge / count;
                    if (below && above) {
                        return range.min() + share * (range.max() - range.min());
                    }
                    return below
                            ? range.min() + stretched(share)
                            : above ? range.max() - stretched(1 - share) : stretched(2 * share - 1);
                })
                .toList());
    }

    private static double stretched(double squeezed) {
        return squeezed / (1 - Math.abs(squeezed));
    }

    int count() {
        return edges.size() + 1;
    }

    /** A number on an edge is in the bin above it. Observations are floats, so the edges are rounded as they were. */
    int of(double number) {
        int low = 0;
        int high = edges.size();
        while (low < high) {
            int middle = (low + high) / 2;
            if (number >= edges.get(middle).floatValue()) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Labelled by the edges, to within a thousandth of the narrowest bin. */
    Factor factor(String name) {
        double narrowest = IntStream.range(1, edges.size())
                .mapToDouble(at -> edges.get(at) - edges.get(at - 1))
                .min()
                .orElse(0.001);
        if (narrowest == 0) {
            return Factor.numbered(name, count());
        }
        List<String> marks = edges.stream()
                .map(edge -> IntStream.rangeClosed(1, 17)
                        .mapToObj(digits -> Numbers.round(edge, digits))
                        .filter(mark -> Math.abs(Numbers.parse(mark) - edge) <= narrowest / 1000)
                        .findFirst()
                        .orElseThrow())
                .toList();
        return new Factor(
                name,
                count(),
                IntStream.range(0, count())
                        .mapToObj(bin -> (bin == 0 ? "" : marks.get(bin - 1)) + ".."
                                + (bin == marks.size() ? "" : marks.get(bin)))
                        .toList());
    }
}
