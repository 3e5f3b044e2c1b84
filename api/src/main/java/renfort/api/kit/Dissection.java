package renfort.api.kit;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.stream.IntStream;

/**
 * An order in which {@link Elimination} keeps a {@link Block} sparse, and a bound on what it then costs. This is nested
 * dissection: a few unknowns that cut the others in two go last, and each half is ordered likewise.
 */
final class Dissection {
    private static final double MOST_WORK = 3e10;
    private static final double MOST_CELLS = 2e7;
    private static final int SMALLEST_CUT = 4;
    private static final int HUB_TIMES_MEAN = 50;

    private final int[] first;
    private final int[] neighbour;
    private final int[] order;
    private int front;
    private int back;
    // 0 for an unknown yet to be placed, -1 for one at the front, 1 for one at the back.
    private final byte[] side;
    // The latest search: the unknowns in the order found, their depths, and how many placed ones they border.
    private final int[] seenIn;
    private final int[] found;
    private final int[] depth;
    private int searches;
    private int border;
    private double work;
    private double cells;

    Dissection(Block block) {
        int size = block.size();
        Block turned = block.transposed();
        first = new int[size + 1];
        neighbour = new int[2 * block.terms()];
        order = new int[size];
        back = size;
        side = new byte[size];
        seenIn = new int[size];
        found = new int[size];
        depth = new int[size];
        for (int i = 0; i < size; i++) {
            first[i + 1] = first[i];
            searches++;
            link(i, block);
            link(i, turned);
        }
    }

    private void link(int i, Block block) {
        for (int term = block.first()[i]; term < block.first()[i + 1]; term++) {
            int j = block.target()[term];
            if (seenIn[j] != searches) {
                seenIn[j] = searches;
                neighbour[first[i + 1]++] = j;
            }
        }
    }

    /** Finds the order, unless it proves too dear. */
    void run(Runnable checkpoint) {
        peelTrees();
        // A state that many lead to, such as a restart, would hide the shape of the rest.
        double hub = HUB_TIMES_MEAN * (double) first[order.length] / order.length;
        placeLast(IntStream.range(0, order.length)
                .filter(i -> side[i] == 0 && first[i + 1] - first[i] > hub)
                .toArray());
        Deque<int[]> parts = new ArrayDeque<>();
        split(IntStream.range(0, order.length).toArray(), parts);
        while (!parts.isEmpty() && isAffordable()) {
            checkpoint.run();
            int[] part = parts.pop();
            // The last that one search found is far out, so a search from it has many narrow levels.
            search(part[part.length - 1]);
            placeLast(part.length <= SMALLEST_CUT ? part : cut(part.length));
            split(part, parts);
        }
    }

    boolean isAffordable() {
        return work <= MOST_WORK && cells <= MOST_CELLS;
    }

    /** In multiplications. */
    double work() {
        return work;
    }

    int[] order() {
        return order;
    }

    /** An unknown with one neighbour costs nothing to eliminate. */
    private void peelTrees() {
        int[] degree = IntStream.range(0, order.length)
                .map(i -> first[i + 1] - first[i])
                .toArray();
        IntStream.range(0, order.length).filter(i -> degree[i] == 1).forEach(i -> order[front++] = i);
        for (int done = 0; done < front; done++) {
            side[order[done]] = -1;
            for (int edge = first[order[done]]; edge < first[order[done] + 1]; edge++) {
                if (--degree[neighbour[edge]] == 1) {
                    order[front++] = neighbour[edge];
                }
            }
        }
    }

    /** At worst, these end up linked to each other and to all of the border. */
    private void placeLast(int[] unknowns) {
        for (int i = 0; i < unknowns.length; i++) {
            order[--back] = unknowns[i];
            side[unknowns[i]] = 1;
            cells += border + i;
            work += (double) (border + i) * (border + i);
        }
    }

    private void split(int[] part, Deque<int[]> into) {
        int before = searches;
        for (int i : part) {
            if (side[i] == 0 && seenIn[i] <= before) {
                into.push(Arrays.copyOf(found, search(i)));
            }
        }
    }

    /** Goes breadth first over the unknowns yet to be placed, and counts them. */
    private int search(int root) {
        seenIn[root] = ++searches;
        found[0] = root;
        depth[root] = 0;
        border = 0;
        int count = 1;
        for (int done = 0; done < count; done++) {
            int i = found[done];
            work += first[i + 1] - first[i];
            for (int edge = first[i]; edge < first[i + 1]; edge++) {
                int j = neighbour[edge];
                if (seenIn[j] != searches) {
                    seenIn[j] = searches;
                    border += side[j] > 0 ? 1 : 0;
                    if (side[j] == 0) {
                        depth[j] = depth[i] + 1;
                        found[count++] = j;
                    }
                }
            }
        }
        return count;
    }

    /** The level of the latest search that is narrowest for what it parts; all of it if none parts anything. */
    private int[] cut(int count) {
        int[] best = Arrays.copyOf(found, count);
        double least = Double.POSITIVE_INFINITY;
        for (int from = 1, to = 1; depth[found[from]] < depth[found[count - 1]]; from = to) {
            int width = 0;
            for (; depth[found[to]] == depth[found[from]]; to++) {
                width += leadsDeeper(found[to]) ? 1 : 0;
            }
            double narrowness = (double) width / Math.min(to - width, count - to);
            if (narrowness < least) {
                least = narrowness;
                best = Arrays.copyOfRange(found, from, to);
            }
        }
        return best.length == count
                ? best
                : Arrays.stream(best).filter(this::leadsDeeper).toArray();
    }

    private boolean leadsDeeper(int i) {
        for (int edge = first[i]; edge < first[i + 1]; edge++) {
            if (side[neighbour[edge]] == 0 && depth[neighbour[edge]] > depth[i]) {
                return true;
            }
        }
        return false;
    }
}
