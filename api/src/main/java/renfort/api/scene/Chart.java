package renfort.api.scene;

import java.util.List;

/** A curve with a band around it. Points beyond an axis are drawn at its edge. */
public record Chart(String title, Axis x, Axis y, List<Point> points) implements Scene {
    public Chart {
        points = List.copyOf(points);
    }

    /** A labelled range, with {@code min} below {@code max}. */
    public record Axis(String label, double min, double max) {}

    /** A point and its band. Without a band, {@code low} and {@code high} equal {@code y}. */
    public record Point(double x, double y, double low, double high) {}
}
