package renfort.api.scene;

import java.util.List;

/** One or more curves, each with a band around it. A curve that goes beyond the vertical axis leaves the frame. */
public record Chart(String title, Axis x, Axis y, List<Series> series) implements Scene {
    // Okabe and Ito's colours, which stay apart under colour blindness.
    private static final int[] COLOURS = {0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x777777};

    private static final String MARKERS = "●■▲◆▼+";

    public Chart {
        series = List.copyOf(series);
    }

    /** A chart of one curve, which needs no name. */
    public static Chart of(String title, Axis x, Axis y, List<Point> points) {
        return new Chart(title, x, y, List.of(new Series("", points)));
    }

    /** The colour of the series at an index, as {@code 0xRRGGBB}. */
    public static int colour(int index) {
        return COLOURS[index % COLOURS.length];
    }

    /** The shape that marks the series at an index, which tells it from the others without its colour. */
    public static char marker(int index) {
        return MARKERS.charAt(index % MARKERS.length());
    }

    /**
     * A labelled range, with {@code min} below {@code max}.
     *
     * @param log whether equal ratios take equal room; {@code min} is then above 0
     * @param decimalComma whether its numbers are written as in French
     */
    public record Axis(String label, double min, double max, boolean log, boolean decimalComma) {
        public Axis(String label, double min, double max) {
            this(label, min, max, false, false);
        }

        /** Whether a value lies in the range. */
        public boolean holds(double value) {
            return value >= min && value <= max;
        }

        /** The same under another label. */
        public Axis named(String other) {
            return new Axis(other, min, max, log, decimalComma);
        }

        /** Where a value is drawn, from 0 to 1. */
        public double share(double value) {
            double within = Math.max(min, Math.min(max, value));
            return log ? StrictMath.log(within / min) / StrictMath.log(max / min) : (within - min) / (max - min);
        }
    }

    /** A curve, and its name in the legend. */
    public record Series(String name, List<Point> points) {
        public Series {
            points = List.copyOf(points);
        }
    }

    /** A point and its band. */
    public record Point(double x, double y, double low, double high) {
        /** A point without a band. */
        public static Point at(double x, double y) {
            return new Point(x, y, y, y);
        }
    }
}
