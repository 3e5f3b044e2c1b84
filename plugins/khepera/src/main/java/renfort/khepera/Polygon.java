package renfort.khepera;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A closed line of walls. */
record Polygon(List<Segment> sides) {
    /** From the corners' x and y in turn. A corner that repeats the one before, or closes the line, adds no side. */
    static Polygon of(double... xy) {
        return new Polygon(IntStream.range(0, xy.length / 2)
                .mapToObj(i -> new Segment(
                        xy[2 * i],
                        xy[2 * i + 1],
                        xy[(2 * i + 2) % xy.length] - xy[2 * i],
                        xy[(2 * i + 3) % xy.length] - xy[2 * i + 1]))
                .filter(side -> side.length() > 1e-9)
                .toList());
    }

    static Polygon box(double x, double y, double width, double height) {
        return of(x, y, x + width, y, x + width, y + height, x, y + height);
    }

    boolean contains(double x, double y) {
        boolean inside = false;
        for (Segment side : sides) {
            inside ^= side.crossesRightOf(x, y);
        }
        return inside;
    }

    /** Two sides that cross, touch or overlap, if any do. */
    Optional<List<Segment>> crossing() {
        int count = sides.size();
        for (int i = 0; i < count; i++) {
            Segment side = sides.get(i);
            if (side.isRetracedBy(sides.get((i + 1) % count))) {
                return Optional.of(List.of(side, sides.get((i + 1) % count)));
            }
            for (int j = i + 2; j < (i == 0 ? count - 1 : count); j++) {
                if (side.meets(sides.get(j))) {
                    return Optional.of(List.of(side, sides.get(j)));
                }
            }
        }
        return Optional.empty();
    }
}
