package renfort.api.kit;

import java.util.Arrays;

/**
 * The terms of a {@link LinearSystem} within one strongly connected component, under its own numbers. An unknown's
 * weight on itself is left out: it is whatever its leak and its other terms leave of 1.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or shared.
record Block(int[] first, int[] target, double[] weight, double[] leak) {
    /** {@code local} gives the position of each unknown in {@code order}, or -1. */
    static Block of(int[] first, int[] target, double[] weight, int[] order, int[] local, double[] leak) {
        int most = Arrays.stream(order)
                .map(unknown -> first[unknown + 1] - first[unknown])
                .sum();
        var block = new Block(new int[order.length + 1], new int[most], new double[most], leak);
        int count = 0;
        for (int i = 0; i < order.length; i++) {
            for (int term = first[order[i]]; term < first[order[i] + 1]; term++) {
                int j = local[target[term]];
                if (j >= 0 && j != i) {
                    block.target[count] = j;
                    block.weight[count++] = weight[term];
                }
            }
            block.first[i + 1] = count;
        }
        return block;
    }

    int size() {
        return leak.length;
    }

    int terms() {
        return first[size()];
    }

    /** The same terms, each listed under its target and pointing to its source. */
    Block transposed() {
        var turned = new Block(new int[size() + 1], new int[terms()], new double[terms()], leak);
        for (int term = 0; term < terms(); term++) {
            turned.first[target[term]]++;
        }
        for (int i = 0; i < size(); i++) {
            turned.first[i + 1] += turned.first[i];
        }
        for (int i = size() - 1; i >= 0; i--) {
            for (int term = first[i]; term < first[i + 1]; term++) {
                int place = --turned.first[target[term]];
                turned.target[place] = i;
                turned.weight[place] = weight[term];
            }
        }
        return turned;
    }
}
