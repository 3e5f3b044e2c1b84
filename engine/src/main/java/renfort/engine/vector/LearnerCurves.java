package renfort.engine.vector;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.results.CurveColumns;
import renfort.engine.training.CurveRecorder;

/**
 * A learner's own figures, as more measures of each episode: the mean of those given since the episode before, or else
 * that episode's again. The episodes before the first figure take that one.
 */
final class LearnerCurves {
    private final List<Figure> figures = new ArrayList<>();
    private boolean fixed;

    DoubleConsumer add(String name) {
        if (fixed
                || !name.matches("[a-z][a-z0-9-]*")
                || figures.stream().anyMatch(figure -> figure.name.equals(name))) {
            throw new PluginFailure.Breach(
                    "curves are asked for during creation, each by a name of its own in lower case, unlike '" + name
                            + "'");
        }
        var figure = new Figure(name);
        figures.add(figure);
        return figure;
    }

    /** The names of their columns. None can be added after this. */
    List<String> columns() {
        fixed = true;
        return figures.stream()
                .map(figure -> CurveColumns.LEARNER + figure.name)
                .toList();
    }

    /** The columns that have no figure yet. */
    List<String> empty() {
        return figures.stream()
                .filter(figure -> Double.isNaN(figure.latest))
                .map(figure -> CurveColumns.LEARNER + figure.name)
                .toList();
    }

    /** Whether it has curves, and has given no figure for any. */
    boolean isSilent() {
        return !figures.isEmpty()
                && figures.stream().allMatch(figure -> figure.count == 0 && Double.isNaN(figure.latest));
    }

    /** Adds the figures of an episode that the curve is about to get. Their columns start at {@code first} among its measures. */
    void addTo(CurveRecorder curve, int first) {
        for (int i = 0; i < figures.size(); i++) {
            Figure figure = figures.get(i);
            if (figure.count > 0) {
                if (Double.isNaN(figure.latest)) {
                    curve.fill(first + i, figure.sum / (double) figure.count);
                }
                figure.latest = figure.sum / (double) figure.count;
                figure.sum = 0;
                figure.count = 0;
            }
            curve.measure(first + i, Double.isNaN(figure.latest) ? 0 : figure.latest);
        }
    }

    void save(DataOutput out) throws IOException {
        for (Figure figure : figures) {
            out.writeDouble(figure.sum);
            out.writeLong(figure.count);
            out.writeDouble(figure.latest);
        }
    }

    void restore(DataInput in) throws IOException {
        for (Figure figure : figures) {
            figure.sum = in.readDouble();
            figure.count = in.readLong();
            figure.latest = in.readDouble();
        }
    }

    private static final class Figure implements DoubleConsumer {
        final String name;
        double sum;
        long count;
        double latest = Double.NaN;

        Figure(String name) {
            this.name = name;
        }

        @Override
        public void accept(double value) {
            if (!Double.isFinite(value)) {
                throw new ArithmeticException("its " + name + " is " + value);
            }
            sum += value;
            count++;
        }
    }
}
