package renfort.api.kit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import renfort.api.scene.Chart;
import renfort.api.scene.Mark;
import renfort.api.scene.Picture;
import renfort.api.setting.Numbers;

/** Curves and their bands, between labelled axes with round ticks. */
record ChartPicture(Chart chart) {
    private static final double LEFT = 80;
    private static final double TOP = 30;
    private static final double WIDTH = 560;
    private static final double HEIGHT = 260;
    private static final double BOTTOM = TOP + HEIGHT;

    Picture draw() {
        List<Mark> grid = new ArrayList<>();
        for (double tick : ticks(chart.y())) {
            grid.add(Mark.line(0xdddddd, 1, LEFT, y(tick), LEFT + WIDTH, y(tick)));
            grid.add(Pictures.label(Numbers.round(tick, 8), LEFT - 8, y(tick), 1));
        }
        for (double tick : ticks(chart.x())) {
            String text =
                    chart.x().max() >= 1e6 && tick > 0 ? Numbers.round(tick / 1e6, 6) + "M" : Numbers.round(tick, 8);
            grid.add(Mark.line(Pictures.INK, 1, x(tick), BOTTOM, x(tick), BOTTOM + 5));
            grid.add(Pictures.label(text, x(tick), BOTTOM + 17, 0.5));
        }
        List<Mark> bands = new ArrayList<>();
        List<Mark> front = new ArrayList<>(List.of(
                Mark.line(Pictures.INK, 1, LEFT, TOP, LEFT, BOTTOM, LEFT + WIDTH, BOTTOM),
                Pictures.label(chart.x().label(), LEFT + WIDTH / 2, BOTTOM + 40, 0.5),
                Pictures.label(chart.y().label(), 12, 10, 0)));
        double right = LEFT + WIDTH + 40;
        double bottom = BOTTOM + 55;
        for (int i = 0; i < chart.series().size(); i++) {
            Chart.Series series = chart.series().get(i);
            List<Mark.Point> band = new ArrayList<>(line(series, Chart.Point::high));
            Collections.reverse(band);
            band.addAll(line(series, Chart.Point::low));
            bands.add(new Mark.Shape(band, Chart.colour(i)));
            front.add(new Mark.Line(line(series, Chart.Point::y), 2, Chart.colour(i)));
            if (!series.name().isEmpty()) {
                front.add(Mark.line(Chart.colour(i), 3, LEFT, bottom + 6, LEFT + 22, bottom + 6));
                front.add(Pictures.label(series.name(), LEFT + 32, bottom + 6, 0));
                right = Math.max(right, LEFT + 44 + Typeface.width(series.name(), Pictures.TEXT));
                bottom += 20;
            }
        }
        List<Picture.Layer> layers = List.of(
                new Picture.Layer(1, 1, grid), new Picture.Layer(0.2, 1, bands), new Picture.Layer(1, 1, front));
        return new Picture("", right, bottom, 0, layers, Optional.empty());
    }

    private List<Mark.Point> line(Chart.Series series, ToDoubleFunction<Chart.Point> height) {
        return series.points().stream()
                .map(point -> new Mark.Point(x(point.x()), y(height.applyAsDouble(point))))
                .toList();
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
