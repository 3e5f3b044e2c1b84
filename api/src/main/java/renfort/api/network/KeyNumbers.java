package renfort.api.network;

import java.util.Arrays;

/** Numbers keys 0, 1, 2… in the order that they are met, in open addressing. Keys are not negative. */
final class KeyNumbers {
    private static final long FREE = -1;

    private long[] keys = {};
    private int[] numbers = {};

    /**
     * Numbers the first {@code size} of some keys, and counts the distinct ones.
     *
     * @param numberOf takes each one's number
     * @param example takes, by number, the index of a key that has it
     */
    int number(long[] given, int size, int[] numberOf, int[] example) {
        int slots = slots(size);
        if (keys.length < slots) {
            keys = new long[slots(given.length)];
            numbers = new int[keys.length];
        }
        Arrays.fill(keys, 0, slots, FREE);
        int shift = Long.numberOfLeadingZeros(slots - 1);
        int count = 0;
        for (int i = 0; i < size; i++) {
            long key = given[i];
            int slot = (int) ((key * 0x9e3779b97f4a7c15L) >>> shift);
            // Whether a key is new cannot be foreseen, so nothing branches on it.
            // The sign is set by another key's slot.
            while ((-(keys[slot] ^ key) & ~keys[slot]) < 0) {
                slot = (slot + 1) & (slots - 1);
            }
            int isNew = (int) (keys[slot] >> 63);
            int number = (count & isNew) | (numbers[slot] & ~isNew);
            keys[slot] = key;
            numbers[slot] = number;
            numberOf[i] = number;
            example[number] = i;
            count -= isNew;
        }
        return count;
    }

    private static int slots(int size) {
        return Math.multiplyExact(4, Integer.highestOneBit(size));
    }
}
