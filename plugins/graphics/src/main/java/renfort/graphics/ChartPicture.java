package renfort.graphics;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import renfort.api.scene.Chart;
import renfort.api.setting.Numbers;

/** A curve and its band, between labelled axes with round ticks. */
record ChartPicture(Chart chart) {
    private static final double LEFT = 80;
    private static final double TOP = 10;
    private static final double WIDTH = 560;
    private static final double HEIGHT = 300;

    static Svg of(Chart chart) {
        return new ChartPicture(chart).draw();
    }

    private Svg draw() {
        var svg = new Svg(LEFT + WIDTH + 40, TOP + HEIGHT + 55);
        for (double tick : ticks(chart.y())) {
            svg.add("<path d='M%s %sh%s' stroke='#dddddd'/>", LEFT, y(tick), WIDTH)
                    .text(LEFT - 8, y(tick), "end", Svg.INK, Numbers.round(tick, 8));
        }
        for (double tick : ticks(chart.x())) {
            svg.add("<path d='M%s %sv5' stroke='%s'/>", x(tick), TOP + HEIGHT, Svg.INK)
                    .text(x(tick), TOP + HEIGHT + 17, "middle", Svg.INK, Numbers.round(tick, 8));
        }
        List<Chart.Point> backwards = new ArrayList<>(chart.points());
        Collections.reverse(backwards);
        return svg.add(
                        "<polygon points='%s %s' fill='%s' fill-opacity='0.2'/>",
                        line(chart.points(), Chart.Point::low), line(backwards, Chart.Point::high), Svg.ACCENT)
                .add(
                        "<polyline points='%s' fill='none' stroke='%s' stroke-width='2' stroke-linejoin='round'/>",
                        line(chart.points(), Chart.Point::y), Svg.ACCENT)
                .add("<path d='M%s %sv%sh%s' fill='none' stroke='%s'/>", LEFT, TOP, HEIGHT, WIDTH, Svg.INK)
                .text(
                        LEFT + WIDTH / 2,
                        TOP + HEIGHT + 40,
                        "middle",
                        Svg.INK,
                        chart.x().label())
                .add("<g transform='rotate(-90)'>")
                .text(-TOP - HEIGHT / 2, 16, "middle", Svg.INK, chart.y().label())
                .add("</g>");
    }

    private String line(List<Chart.Point> points, ToDoubleFunction<Chart.Point> height) {
        return points.stream()
                .map(point -> Numbers.round(x(point.x()), 5) + "," + Numbers.round(y(height.applyAsDouble(point)), 5))
                .collect(Collectors.joining(" "));
    }

    private double x(double value) {
        return LEFT + WIDTH * share(value, chart.x());
    }

    private double y(double value) {
        return TOP + HEIGHT * (1 - share(value, chart.y()));
    }

    private static double share(double value, Chart.Axis axis) {
        return Math.max(0, Math.min(1, (value - axis.min()) / (axis.max() - axis.min())));
    }

    /** Multiples of 1, 2 or 5 times a power of ten. */
    private static double[] ticks(Chart.Axis axis) {
        double rough = (axis.max() - axis.min()) / 7;
        double power = StrictMath.pow(10, Math.floor(StrictMath.log10(rough)));
        double step = power
                * DoubleStream.of(1, 2, 5)
                        .filter(factor -> factor * power >= rough)
                        .findFirst()
                        .orElse(10);
        double first = Math.ceil(axis.min() / step);
        return IntStream.range(0, 9)
                .mapToDouble(i -> (first + i) * step)
                .filter(tick -> tick <= axis.max())
                .toArray();
    }
}
