package renfort.api.kit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import renfort.api.scene.Mark;
import renfort.api.scene.Picture;

/** Paints a picture into pixels, smoothly, with no display and no fonts. */
public final class Raster {
    private static final int SAMPLES = 4;

    private final int width;
    private final int height;
    private final double scale;
    private final int[] pixels;
    private final float[] cover;
    private double shift;
    private double opacity;

    /** Paints at so many pixels to a unit. */
    public Raster(Picture picture, double scale) {
        this.scale = scale;
        width = Math.max(1, (int) (picture.width() * scale + 1e-6));
        height = Math.max(1, (int) (picture.height() * scale + 1e-6));
        pixels = new int[width * height];
        cover = new float[width + 1];
        Arrays.fill(pixels, Pictures.PAPER);
        for (Picture.Layer layer : picture.layers()) {
            shift = layer.parallax() * picture.camera();
            opacity = layer.opacity();
            layer.marks().forEach(this::paint);
        }
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    /** The colours as {@code 0xRRGGBB}, row by row. */
    public int[] pixels() {
        return pixels;
    }

    private void paint(Mark mark) {
        if (mark instanceof Mark.Shape shape) {
            fill(List.of(shape.outline()), shape.colour());
        } else if (mark instanceof Mark.Line line) {
            fill(outlines(line), line.colour());
        } else if (mark instanceof Mark.Text text) {
            StrokeFont.strokes(text).forEach(this::paint);
        } else {
            stamp((Mark.Sprite) mark);
        }
    }

    /** A disc at each point and a bar between each two, all turning the same way so that they fill as one. */
    private static List<List<Mark.Point>> outlines(Mark.Line line) {
        List<List<Mark.Point>> outlines = new ArrayList<>();
        for (int i = 0; i < line.path().size(); i++) {
            Mark.Point to = line.path().get(i);
            Mark.Point from = line.path().get(Math.max(0, i - 1));
            outlines.add(Mark.disc(to.x(), to.y(), line.width() / 2, 0).outline());
            double share = line.width() / 2 / StrictMath.hypot(to.x() - from.x(), to.y() - from.y());
            if (Double.isFinite(share)) {
                double dx = share * (to.y() - from.y());
                double dy = share * (from.x() - to.x());
                outlines.add(List.of(
                        new Mark.Point(from.x() + dx, from.y() + dy),
                        new Mark.Point(to.x() + dx, to.y() + dy),
                        new Mark.Point(to.x() - dx, to.y() - dy),
                        new Mark.Point(from.x() - dx, from.y() - dy)));
            }
        }
        return outlines;
    }

    /** Fills by the non-zero rule, along several lines in each row of pixels. */
    private void fill(List<List<Mark.Point>> outlines, int colour) {
        // For each line, where edges cross it: x in 256ths of a pixel, times two, plus 1 for an edge that goes down.
        SortedMap<Integer, List<Integer>> crossings = new TreeMap<>();
        for (List<Mark.Point> outline : outlines) {
            for (int i = 0; i < outline.size(); i++) {
                Mark.Point a = outline.get(i);
                Mark.Point b = outline.get((i + 1) % outline.size());
                double ay = a.y() * scale * SAMPLES - 0.5;
                double by = b.y() * scale * SAMPLES - 0.5;
                for (int line = (int) Math.ceil(Math.max(0, Math.min(ay, by)));
                        line < Math.min(height * SAMPLES, Math.max(ay, by));
                        line++) {
                    double x = (a.x() + (b.x() - a.x()) * (line - ay) / (by - ay) - shift) * scale;
                    crossings
                            .computeIfAbsent(line, unused -> new ArrayList<>())
                            .add(2 * (int) (256 * Math.max(0, Math.min(width, x))) + (by > ay ? 1 : 0));
                }
            }
        }
        while (!crossings.isEmpty()) {
            int y = crossings.firstKey() / SAMPLES;
            SortedMap<Integer, List<Integer>> row = crossings.headMap((y + 1) * SAMPLES);
            fillRow(y, row.values(), colour);
            row.clear();
        }
    }

    /** {@code cover} holds the changes of coverage from one pixel to the next. */
    private void fillRow(int y, Collection<List<Integer>> lines, int colour) {
        int first = width;
        int last = 0;
        for (List<Integer> line : lines) {
            Collections.sort(line);
            int winding = 0;
            for (int crossing : line) {
                boolean wasInside = winding != 0;
                winding += (crossing & 1) == 1 ? 1 : -1;
                if (wasInside != (winding != 0)) {
                    int x = crossing >> 9;
                    float change = (wasInside ? -1f : 1f) / SAMPLES;
                    float later = ((crossing >> 1) & 255) / 256f;
                    cover[x] += change * (1 - later);
                    cover[Math.min(width, x + 1)] += change * later;
                    first = Math.min(first, x);
                    last = Math.max(last, Math.min(width, x + 1));
                }
            }
        }
        float share = 0;
        for (int x = first; x <= last; x++) {
            share += cover[x];
            cover[x] = 0;
            if (x < width && share > 0.002) {
                blend(y * width + x, colour, share * opacity);
            }
        }
    }

    private void stamp(Mark.Sprite sprite) {
        int side = sprite.sheet().side();
        double size = sprite.scale() * scale;
        double x = (sprite.x() - shift) * scale;
        double y = sprite.y() * scale;
        double reach = 0.71 * side * size;
        double cos = StrictMath.cos(sprite.angle()) / size;
        double sin = StrictMath.sin(sprite.angle()) / size;
        for (int row = (int) Math.max(0, y - reach); row < Math.min(height, y + reach); row++) {
            for (int column = (int) Math.max(0, x - reach); column < Math.min(width, x + reach); column++) {
                double u = side / 2.0 + (column + 0.5 - x) * cos + (row + 0.5 - y) * sin;
                double v = side / 2.0 - (column + 0.5 - x) * sin + (row + 0.5 - y) * cos;
                if (u >= 0 && u < side && v >= 0 && v < side) {
                    int colour = sprite.sheet().pixel(sprite.frame(), (int) u, (int) v);
                    blend(row * width + column, colour, (colour >>> 24) / 255.0 * opacity);
                }
            }
        }
    }

    private void blend(int pixel, int colour, double share) {
        int weight = (int) Math.min(256, share * 256 + 0.5);
        int old = pixels[pixel];
        int redAndBlue = ((colour & 0xff00ff) * weight + (old & 0xff00ff) * (256 - weight)) >>> 8;
        int green = ((colour & 0xff00) * weight + (old & 0xff00) * (256 - weight)) >>> 8;
        pixels[pixel] = (redAndBlue & 0xff00ff) | (green & 0xff00);
    }
}
