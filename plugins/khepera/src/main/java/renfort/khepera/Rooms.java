package renfort.khepera;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.setting.Document;
import renfort.api.setting.Input;

/** The ten rooms that come with the robot, and those that users draw. */
final class Rooms {
    /** Draws one of the ten for each episode. */
    static final String ANY = "any";

    private static final List<String> NAMES =
            List.of("home", "room", "blocks", "maze", "trap", "slant", "corridor", "cross", "pillars", "octagon");
    static final List<String> PRESETS =
            Stream.concat(NAMES.stream(), Stream.of(ANY)).toList();

    private static final int MOST_CORNERS = 10_000;
    private static final double FARTHEST = 100_000;
    private static final Polygon SQUARE = Polygon.box(0, 0, 1000, 1000);

    private Rooms() {}

    static List<Arena> of(Input world) {
        if (world instanceof Document file) {
            return List.of(read(file));
        }
        return (world.name().equals(ANY) ? NAMES : List.of(world.name()))
                .stream().map(Rooms::preset).toList();
    }

    private static Arena preset(String name) {
        List<Polygon> polygons = switch (name) {
            case "home" ->
                List.of(
                        corners(
                                "0,0 400,0 400,300 460,300 460,0 850,0 1000,150 1000,500 700,500 700,700 1000,700 1000,1000 250,1000 250,750 0,750"));
            case "blocks" ->
                List.of(
                        SQUARE,
                        Polygon.box(200, 200, 180, 180),
                        corners("620,200 820,220 700,400"),
                        corners("200,700 250,613 350,613 400,700 350,787 250,787"),
                        corners("700,580 820,700 740,780 620,660"));
            case "maze" ->
                List.of(
                        corners(
                                "0,0 490,0 490,320 510,320 510,0 1000,0 1000,660 680,660 680,680 1000,680 1000,1000 340,1000 340,680"
                                        + " 320,680 320,1000 0,1000 0,510 830,510 830,170 810,170 810,490 340,490 340,170 150,170 150,190 320,190 320,490 0,490"));
            case "trap" -> List.of(SQUARE, corners("300,300 700,300 700,700 300,700 300,670 670,670 670,330 300,330"));
            case "slant" ->
                List.of(corners(
                        "0,100 450,0 520,330 680,20 1000,60 900,520 1000,1000 560,900 420,620 330,960 20,880 160,480"));
            case "corridor" -> List.of(SQUARE, Polygon.box(160, 160, 680, 680));
            case "cross" ->
                List.of(corners(
                        "350,0 650,0 650,350 1000,350 1000,650 650,650 650,1000 350,1000 350,650 0,650 0,350 350,350"));
            case "pillars" ->
                Stream.concat(Stream.of(SQUARE), IntStream.range(0, 9).mapToObj(Rooms::pillar))
                        .toList();
            case "octagon" ->
                List.of(
                        corners("300,0 700,0 1000,300 1000,700 700,1000 300,1000 0,700 0,300"),
                        corners("500,320 680,500 500,680 320,500"));
            default -> List.of(SQUARE);
        };
        return new Arena(name, polygons.get(0), polygons.subList(1, polygons.size()));
    }

    private static Polygon pillar(int number) {
        return Polygon.box(220 + number % 3 * 260, 220 + Math.floorDiv(number, 3) * 260, 40, 40);
    }

    private static Polygon corners(String pairs) {
        return Polygon.of(Stream.of(pairs.split("[ ,]", -1))
                .mapToDouble(Double::parseDouble)
                .toArray());
    }

    private static Arena read(Document file) {
        Map<String, Document.Node> parts =
                file.root().members("a world", List.of("outline", "obstacles", "name", "comment"));
        Document.Node outline = parts.get("outline");
        if (outline == null) {
            throw file.error(
                    "a world needs an \"outline\", as in {\"outline\": [[0, 0], [1000, 0], [1000, 1000], [0, 1000]]}");
        }
        List<Document.Node> obstacles =
                parts.containsKey("obstacles") ? parts.get("obstacles").items("obstacles") : List.of();
        int corners = outline.items("the outline").size();
        for (Document.Node obstacle : obstacles) {
            corners += obstacle.items("an obstacle").size();
        }
        if (corners > MOST_CORNERS) {
            throw file.error("a world has at most 10,000 corners");
        }
        return new Arena(
                file.name(),
                polygon(outline, "the outline"),
                IntStream.range(0, obstacles.size())
                        .mapToObj(i -> polygon(obstacles.get(i), "obstacle " + (i + 1)))
                        .toList());
    }

    private static Polygon polygon(Document.Node corners, String what) {
        Polygon polygon = Polygon.of(corners.items(what).stream()
                .flatMapToDouble(corner -> corner(corner, what))
                .toArray());
        if (polygon.sides().size() < 3) {
            throw corners.error(what + " needs three or more different corners");
        }
        polygon.crossing().ifPresent(sides -> {
            throw corners.error(what + " crosses itself: its side " + describe(sides.get(0)) + " meets the side "
                    + describe(sides.get(1)) + ". List the corners in order around it");
        });
        return polygon;
    }

    private static DoubleStream corner(Document.Node corner, String what) {
        if (!(corner.value() instanceof List<?> pair) || pair.size() != 2) {
            throw corner.error("each corner of " + what + " is [x, y]: two numbers, with a point for decimals");
        }
        double[] xy = corner.items("a corner").stream()
                .mapToDouble(each -> each.number("a coordinate"))
                .toArray();
        if (Math.max(Math.abs(xy[0]), Math.abs(xy[1])) > FARTHEST) {
            throw corner.error("coordinates are millimetres, from -100,000 to 100,000");
        }
        return Arrays.stream(xy);
    }

    private static String describe(Segment side) {
        return "from " + side.at(0) + " to " + side.at(1);
    }
}
