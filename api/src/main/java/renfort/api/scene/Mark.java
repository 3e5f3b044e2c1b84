package renfort.api.scene;

import java.util.List;
import java.util.stream.IntStream;

/** One thing in a layer. Colours are {@code 0xRRGGBB}. */
public sealed interface Mark {
    /** A place in a picture. */
    record Point(double x, double y) {}

    /** A filled polygon. */
    record Shape(List<Point> outline, int colour) implements Mark {}

    /** A line through some points, with round ends. */
    record Line(List<Point> path, double width, int colour) implements Mark {}

    /** A line of text, centred vertically. {@code anchor} is 0 to start at x, 0.5 to centre there, 1 to end there. */
    record Text(String text, double x, double y, double size, double anchor, int colour) implements Mark {}

    /** A frame of a sheet, centred on a point, scaled, and turned clockwise by an angle in radians. */
    record Sprite(SpriteSheet sheet, int frame, double x, double y, double scale, double angle) implements Mark {
        public Sprite {
            if (frame < 0 || frame >= sheet.frames()) {
                throw new IllegalArgumentException("a sheet whose frames are " + sheet.side() + " by " + sheet.height()
                        + " pixels has those from 0 to " + (sheet.frames() - 1) + ", and not " + frame);
            }
        }
    }

    static Mark box(double x, double y, double width, double height, int colour) {
        return polygon(colour, x, y, x + width, y, x + width, y + height, x, y + height);
    }

    static Shape disc(double x, double y, double radius, int colour) {
        int sides = radius < 3 ? 8 : 40;
        return new Shape(
                IntStream.range(0, sides)
                        .mapToObj(i -> new Point(
                                x + radius * StrictMath.cos(2 * Math.PI * i / sides),
                                y + radius * StrictMath.sin(2 * Math.PI * i / sides)))
                        .toList(),
                colour);
    }

    static Mark polygon(int colour, double... xy) {
        return new Shape(points(xy), colour);
    }

    static Mark line(int colour, double width, double... xy) {
        return new Line(points(xy), width, colour);
    }

    private static List<Point> points(double... xy) {
        return IntStream.range(0, xy.length / 2)
                .mapToObj(i -> new Point(xy[2 * i], xy[2 * i + 1]))
                .toList();
    }
}
