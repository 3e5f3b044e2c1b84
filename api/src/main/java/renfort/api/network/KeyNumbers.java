package renfort.api.network;

import java.util.Arrays;

/**
 * Numbers keys 0, 1, 2… in the order that they are met, in open addressing. Whether a key is new cannot be foreseen, so
 * nothing branches on it. Keys are not negative.
 */
final class KeyNumbers {
    private static final long FREE = -1;

    int count;
    private long[] keys = {};
    private int[] numbers = {};
    private int mask;
    private int shift;

    /** Forgets all keys, and makes room for so many. */
    void clear(int mostKeys) {
        int slots = Math.multiplyExact(2, Integer.highestOneBit(mostKeys + mostKeys / 2));
        if (keys.length < slots) {
            keys = new long[slots];
            numbers = new int[slots];
        }
        mask = slots - 1;
        shift = Long.numberOfLeadingZeros(mask);
        Arrays.fill(keys, 0, slots, FREE);
        count = 0;
    }

    int of(long key) {
        int slot = (int) ((key * 0x9e3779b97f4a7c15L) >>> shift);
        // The sign is set by a slot that is neither this key's nor free.
        while ((-(keys[slot] ^ key) & ~keys[slot]) < 0) {
            slot = (slot + 1) & mask;
        }
        int isNew = (int) (keys[slot] >> 63);
        int number = (count & isNew) | (numbers[slot] & ~isNew);
        keys[slot] = key;
        numbers[slot] = number;
        count -= isNew;
        return number;
    }
}
