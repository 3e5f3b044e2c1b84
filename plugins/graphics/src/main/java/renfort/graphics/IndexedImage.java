package renfort.graphics;

import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.IndexColorModel;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import renfort.api.kit.StateIndex;

/** An image in 256 colours. ImageIO can make one itself, but takes ten times as long as drawing the picture did. */
final class IndexedImage {
    private static final int COLOURS = 256;

    private IndexedImage() {}

    /** Keeps the most used colours, and gives each other pixel the nearest of those. */
    static BufferedImage of(int[] pixels, int width, int height) {
        var distinct = new StateIndex();
        int[] numbers = new int[pixels.length];
        for (int i = 0; i < pixels.length; i++) {
            numbers[i] = i > 0 && pixels[i] == pixels[i - 1] ? numbers[i - 1] : distinct.add(pixels[i] & 0xffffff);
        }
        int[] uses = new int[distinct.size()];
        Arrays.stream(numbers).forEach(number -> uses[number]++);
        int[] mostUsedFirst = IntStream.range(0, uses.length)
                .boxed()
                .sorted(Comparator.comparingInt(number -> -uses[number]))
                .mapToInt(distinct::state)
                .toArray();
        int[] palette = Arrays.copyOf(mostUsedFirst, COLOURS);
        int[] nearest = IntStream.range(0, uses.length)
                .map(number -> nearest(distinct.state(number), palette))
                .toArray();
        var model = new IndexColorModel(8, COLOURS, palette, 0, false, -1, DataBuffer.TYPE_BYTE);
        var image = new BufferedImage(width, height, BufferedImage.TYPE_BYTE_INDEXED, model);
        byte[] indexes = ((DataBufferByte) image.getRaster().getDataBuffer()).getData();
        for (int i = 0; i < indexes.length; i++) {
            indexes[i] = (byte) nearest[numbers[i]];
        }
        return image;
    }

    private static int nearest(int colour, int[] palette) {
        int best = 0;
        int least = Integer.MAX_VALUE;
        for (int i = 0; i < palette.length && least > 0; i++) {
            int distance = 0;
            for (int shift = 0; shift < 24; shift += 8) {
                int gap = ((colour >> shift) & 0xff) - ((palette[i] >> shift) & 0xff);
                distance += gap * gap;
            }
            if (distance < least) {
                best = i;
                least = distance;
            }
        }
        return best;
    }
}
