package renfort.api.kit;

import java.util.Arrays;
import java.util.function.Consumer;

/** Tarjan's algorithm without recursion, since a path may be a million states long. */
public final class StrongComponents {
    private StrongComponents() {}

    /** Visits each component, its nodes in increasing order, after all those that it can reach. Node i has the edges from first[i] to first[i + 1]. */
    public static void visit(int[] first, int[] target, Consumer<int[]> visitor) {
        int size = first.length - 1;
        int[] found = new int[size];
        int[] low = new int[size];
        int[] nextEdge = first.clone();
        int[] path = new int[size];
        int[] open = new int[size];
        int opened = 0;
        int count = 0;
        for (int root = 0; root < size; root++) {
            int depth = found[root] == 0 ? 1 : 0;
            path[0] = root;
            while (depth > 0) {
                int node = path[depth - 1];
                if (found[node] == 0) {
                    found[node] = ++count;
                    low[node] = count;
                    open[opened++] = node;
                }
                if (nextEdge[node] < first[node + 1]) {
                    int next = target[nextEdge[node]];
                    if (found[next] == 0) {
                        path[depth++] = next;
                    } else {
                        low[node] = Math.min(low[node], low[next]);
                        nextEdge[node]++;
                    }
                    continue;
                }
                depth--;
                if (low[node] == found[node]) {
                    int end = opened;
                    do {
                        low[open[--opened]] = Integer.MAX_VALUE;
                    } while (open[opened] != node);
                    int[] nodes = Arrays.copyOfRange(open, opened, end);
                    Arrays.sort(nodes);
                    visitor.accept(nodes);
                }
            }
        }
    }
}
