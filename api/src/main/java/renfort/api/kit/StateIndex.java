package renfort.api.kit;

import java.util.Arrays;

/** Numbers states 0, 1, 2… in the order that they are added, in memory that follows their count. */
public final class StateIndex {
    private int[] states = new int[16];
    // Open addressing. A slot holds the state in its high half and its number plus 1 in its low half; 0 is free.
    private long[] slots = new long[32];
    private int size;

    public int size() {
        return size;
    }

    /** The state that has this number. */
    public int state(int number) {
        return states[number];
    }

    /** A state's number, or -1 if it was never added. */
    public int find(int state) {
        return (int) slots[slotOf(state)] - 1;
    }

    /** A state's number. A new state gets the next one. */
    public int add(int state) {
        int number = find(state);
        return number >= 0 ? number : append(state);
    }

    private int append(int state) {
        if (size == states.length) {
            states = Arrays.copyOf(states, 2 * size);
            slots = new long[4 * size];
            for (int number = 0; number < size; number++) {
                link(number);
            }
        }
        states[size] = state;
        link(size);
        return size++;
    }

    private void link(int number) {
        slots[slotOf(states[number])] = ((long) states[number] << 32) | (number + 1);
    }

    private int slotOf(int state) {
        int mask = slots.length - 1;
        int slot = (int) ((state * 0x9e3779b97f4a7c15L) >>> Long.numberOfLeadingZeros(mask));
        while (slots[slot] != 0 && (int) (slots[slot] >>> 32) != state) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
