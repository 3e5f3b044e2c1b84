package renfort.api.kit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import renfort.api.scene.Board;
import renfort.api.scene.Chart;
import renfort.api.scene.Graph;
import renfort.api.scene.Mark;
import renfort.api.scene.Picture;
import renfort.api.scene.Scene;
import renfort.api.scene.Sheet;

/** Turns any scene into a {@link Picture}, so that a renderer of pixels or shapes need know only that. */
public final class Pictures {
    static final int INK = 0x222222;
    static final int PAPER = 0xffffff;
    static final int ACCENT = 0x0072b2;
    static final double TEXT = 13;
    private static final double TITLE = 36;
    private static final double TITLE_LINE = 19;
    private static final double LINE = 22;
    /** Enough for most captions, so that a small scene does not change size as its caption grows. */
    private static final double CAPTION_ROOM = 440;

    private Pictures() {}

    /** The scene on paper, under its title if it has one. */
    public static Picture of(Scene scene) {
        return stacked(List.of(scene), List.of());
    }

    /** Scenes one above the other, then some lines of text. */
    public static Picture stacked(List<Scene> scenes, List<String> caption) {
        List<Picture> parts = scenes.stream().map(Pictures::bare).toList();

        double widestPart = largest(parts.stream(), Picture::width);
        List<List<String>> titles = scenes.stream()
                .map(scene -> wrapped(scene.title(), 14, Math.max(widestPart, ChartPicture.WIDTH) - 24))
                .toList();
        double widestText = largest(
                Stream.concat(titles.stream().flatMap(List::stream), caption.stream()),
                text -> text.isEmpty() ? 0 : 24 + Typeface.width(text, 14));
        double width = Math.max(caption.isEmpty() ? 1 : CAPTION_ROOM, Math.max(widestPart, widestText));
        List<Picture.Layer> layers = new ArrayList<>();
        // Paper is laid over each part's surroundings last, which crops what scrolls out of it.
        List<Mark> paper = new ArrayList<>();
        double top = 0;
        for (int i = 0; i < parts.size(); i++) {
            Picture part = parts.get(i);
            if (!scenes.get(i).title().isEmpty()) {
                double height = TITLE + TITLE_LINE * (titles.get(i).size() - 1);
                paper.add(Mark.box(0, top, width, height, PAPER));
                for (int line = 0; line < titles.get(i).size(); line++) {
                    paper.add(new Mark.Text(
                            titles.get(i).get(line), 12, top + TITLE / 2 + TITLE_LINE * line, 14, 0, INK));
                }
                top += height;
            }
            double left = Math.floor((width - part.width()) / 2);
            double y = top;
            layers.add(new Picture.Layer(1, 0, List.of(Mark.box(0, top, width, part.height(), PAPER))));
            for (Picture.Layer layer : part.layers()) {
                double dx = left - layer.parallax() * part.camera();
                Stream<Mark> marks = layer.marks().stream().map(mark -> moved(mark, dx, y));
                layers.add(new Picture.Layer(layer.opacity(), 0, marks.toList()));
            }
            paper.add(Mark.box(0, top, left, part.height(), PAPER));
            paper.add(Mark.box(left + part.width(), top, left + 1, part.height(), PAPER));
            top += part.height();
        }
        for (String line : caption) {
            paper.addAll(List.of(
                    Mark.box(0, top, width, LINE, PAPER), new Mark.Text(line, 12, top + LINE / 2, TEXT, 0, INK)));
            top += LINE;
        }
        layers.add(new Picture.Layer(1, 0, paper));
        return new Picture(
                scenes.isEmpty() ? "" : scenes.get(0).title(), width, Math.max(1, top), 0, layers, Optional.empty());
    }

    /** Where a chart's picture has a value of its horizontal axis, as a share of its width. */
    public static DoubleUnaryOperator across(Chart chart) {
        var picture = new ChartPicture(chart);
        return x -> picture.x(x) / ChartPicture.WIDTH;
    }

    /** In as few lines as fit a width. */
    static List<String> wrapped(String text, double size, double width) {
        List<String> lines = List.of(text);
        for (int letters = Math.min(text.length(), 200);
                letters > 10 && largest(lines.stream(), line -> Typeface.width(line, size)) > width;
                letters--) {
            lines = PlainText.wrapped(text, letters);
        }
        return lines;
    }

    private static Picture bare(Scene scene) {
        if (scene instanceof Picture picture) {
            return picture;
        } else if (scene instanceof Graph graph) {
            return GraphPicture.of(graph);
        } else if (scene instanceof Chart chart) {
            return new ChartPicture(chart).draw();
        }
        return scene instanceof Board board ? GridPicture.of(board) : GridPicture.of((Sheet) scene);
    }

    private static Mark moved(Mark mark, double dx, double dy) {
        UnaryOperator<List<Mark.Point>> shift = points -> points.stream()
                .map(point -> new Mark.Point(point.x() + dx, point.y() + dy))
                .toList();
        if (mark instanceof Mark.Shape shape) {
            return new Mark.Shape(shift.apply(shape.outline()), shape.colour());
        } else if (mark instanceof Mark.Line line) {
            return new Mark.Line(shift.apply(line.path()), line.width(), line.colour());
        } else if (mark instanceof Mark.Text text) {
            return new Mark.Text(text.text(), text.x() + dx, text.y() + dy, text.size(), text.anchor(), text.colour());
        }
        var sprite = (Mark.Sprite) mark;
        return new Mark.Sprite(
                sprite.sheet(), sprite.frame(), sprite.x() + dx, sprite.y() + dy, sprite.scale(), sprite.angle());
    }

    /** The largest of some sizes; 0 if there is none. */
    static <T> double largest(Stream<T> things, ToDoubleFunction<T> size) {
        return things.mapToDouble(size).max().orElse(0);
    }

    static double widest(Stream<String> labels) {
        return largest(labels, label -> Typeface.width(label, TEXT));
    }

    /** An arrow's head, with its tip at a point, coming from another. */
    static Mark head(double fromX, double fromY, double x, double y, double size, int colour) {
        double length = StrictMath.hypot(x - fromX, y - fromY);
        double dx = size * (x - fromX) / length;
        double dy = size * (y - fromY) / length;
        return Mark.polygon(colour, x, y, x - dx + dy / 2, y - dy - dx / 2, x - dx - dy / 2, y - dy + dx / 2);
    }
}
