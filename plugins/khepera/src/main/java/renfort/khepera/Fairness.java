package renfort.khepera;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.setting.Numbers;

/** What defeats the robot in a room. Polygons may overlap, so only what borders the free floor counts. */
final class Fairness {
    private static final double SHARPEST_CORNER = 90;
    private static final double NARROWEST_PASSAGE = 120;
    private static final double THINNEST_OBSTACLE = 20;
    /** In degrees or millimetres: a slanted right angle is seldom exact once its corners are rounded. */
    private static final double LEEWAY = 0.5;

    private static final double TOUCHING = 1e-6;
    private static final double BESIDE = 1e-2;
    private static final int MOST_NAMED = 3;

    /** The angle between two walls that meet, and a point just within it. */
    private record Corner(Place place, double degrees, Place within) {}

    /** Something too small, and where it is, in words. */
    private record Flaw(double size, String text) {}

    private final Arena arena;
    private final List<Corner> corners;

    Fairness(Arena arena) {
        this.arena = arena;
        corners = arena.walls.stream()
                .flatMap(wall -> Stream.concat(
                        Stream.of(wall.at(0)), arena.walls.stream().flatMap(other -> wall.crossing(other).stream())))
                .map(place -> new Place(rounded(place.x()), rounded(place.y())))
                .distinct()
                .flatMap(this::cornersAt)
                .toList();
    }

    private static double rounded(double coordinate) {
        return Math.rint(coordinate * 1e7) / 1e7 + 0.0;
    }

    List<String> warnings() {
        List<Flaw> sharp = corners.stream()
                .filter(corner -> corner.degrees < SHARPEST_CORNER - LEEWAY && isFloor(corner.within))
                .map(corner -> new Flaw(corner.degrees, figure(corner.degrees) + " degrees at " + text(corner.place)))
                .toList();
        List<Flaw> tiny = IntStream.range(0, arena.obstacles.size())
                .mapToObj(this::tiny)
                .flatMap(Optional::stream)
                .toList();
        List<Segment> spans = spans();
        List<Flaw> passage = shortest(spans, span -> isFloor(span.at(0.5)));
        List<Flaw> thin = tiny.isEmpty() ? shortest(spans, this::isThinWall) : tiny;
        return Stream.of(
                        warning("an inside corner under 90 degrees, where the robot gets wedged", sharp),
                        warning("an obstacle under 20 mm across, which can slip between the sensors' rays", thin),
                        warning("a passage under 120 mm, too narrow to follow one wall", passage))
                .flatMap(Optional::stream)
                .toList();
    }

    boolean hasOutsideCorner() {
        return corners.stream().anyMatch(corner -> corner.degrees > 180 + LEEWAY && isFloor(corner.within));
    }

    private Optional<String> warning(String kind, List<Flaw> flaws) {
        String named = flaws.stream()
                .sorted(Comparator.comparingDouble(Flaw::size))
                .limit(MOST_NAMED)
                .map(Flaw::text)
                .collect(Collectors.joining("; "));
        String others = flaws.size() > MOST_NAMED ? "; and " + (flaws.size() - MOST_NAMED) + " more" : "";
        return flaws.isEmpty()
                ? Optional.empty()
                : Optional.of("The world " + arena.name + " has " + kind + ": " + named + others
                        + ". Training there may collapse.");
    }

    private static List<Flaw> shortest(List<Segment> spans, Predicate<Segment> flawed) {
        return spans.stream()
                .filter(flawed)
                .limit(1)
                .map(it -> new Flaw(
                        it.length(), figure(it.length()) + " mm from " + text(it.at(0)) + " to " + text(it.at(1))))
                .toList();
    }

    private Stream<Corner> cornersAt(Place place) {
        double[] headings = Stream.of(arena.near(place.x(), place.y()))
                .filter(wall -> wall.squaredDistance(place.x(), place.y()) < TOUCHING * TOUCHING)
                .flatMap(wall -> Stream.of(wall.at(0), wall.at(1)))
                .filter(end -> place.distance(end.x(), end.y()) > TOUCHING)
                .mapToDouble(end -> StrictMath.atan2(end.y() - place.y(), end.x() - place.x()))
                .sorted()
                .toArray();
        List<Corner> found = new ArrayList<>();
        for (int i = 0; i < headings.length; i++) {
            double angle = (i + 1 < headings.length ? headings[i + 1] : headings[0] + 2 * Math.PI) - headings[i];
            double middle = headings[i] + angle / 2;
            if (angle > TOUCHING) {
                var within = new Place(
                        place.x() + BESIDE * StrictMath.cos(middle), place.y() + BESIDE * StrictMath.sin(middle));
                found.add(new Corner(place, Math.toDegrees(angle), within));
            }
        }
        return found.stream();
    }

    /** An obstacle that stands alone, with floor around each corner, and is narrow across some side. */
    private Optional<Flaw> tiny(int index) {
        List<Segment> sides = arena.obstacles.get(index).sides();
        double width = sides.stream()
                .mapToDouble(side -> widthAcross(side, sides))
                .min()
                .orElseThrow();
        String text = "obstacle " + (index + 1) + ", of " + figure(width) + " mm, at "
                + text(sides.get(0).at(0));
        return width < THINNEST_OBSTACLE - LEEWAY && sides.stream().allMatch(this::startsOnFloor)
                ? Optional.of(new Flaw(width, text))
                : Optional.empty();
    }

    private static double widthAcross(Segment side, List<Segment> sides) {
        DoubleSummaryStatistics offsets = sides.stream()
                .mapToDouble(other -> (side.dx() * other.y() - side.dy() * other.x()) / side.length())
                .summaryStatistics();
        return offsets.getMax() - offsets.getMin();
    }

    private boolean startsOnFloor(Segment side) {
        List<Corner> around = cornersAt(side.at(0)).toList();
        return around.size() == 2 && around.stream().anyMatch(corner -> isFloor(corner.within));
    }

    /**
     * The short lines from one wall straight to another, shortest first. The circle on such a line holds no wall, which
     * tells a passage from two walls that merely near the corner between them.
     */
    private List<Segment> spans() {
        List<Segment> spans = new ArrayList<>();
        for (Segment wall : arena.walls) {
            for (Place from : List.of(wall.at(0), wall.at(0.5))) {
                for (Segment other : arena.walls) {
                    Place to = other.at(other.nearestShare(from.x(), from.y()));
                    var span = new Segment(from.x(), from.y(), to.x() - from.x(), to.y() - from.y());
                    if (span.length() > BESIDE && span.length() < NARROWEST_PASSAGE - LEEWAY && isClear(span, wall)) {
                        Place middle = span.at(0.5);
                        if (Arrays.stream(arena.near(middle.x(), middle.y())).allMatch(near -> isClear(span, near))) {
                            spans.add(span);
                        }
                    }
                }
            }
        }
        spans.sort(Comparator.comparingDouble(Segment::length));
        return spans;
    }

    private static boolean isClear(Segment span, Segment wall) {
        Place middle = span.at(0.5);
        return Math.sqrt(wall.squaredDistance(middle.x(), middle.y())) > 0.499 * span.length();
    }

    private boolean isThinWall(Segment span) {
        double beyond = BESIDE / span.length();
        return span.length() < THINNEST_OBSTACLE - LEEWAY
                && !isFloor(span.at(0.5))
                && isFloor(span.at(-beyond))
                && isFloor(span.at(1 + beyond));
    }

    private boolean isFloor(Place place) {
        return arena.isFree(place.x(), place.y(), 0);
    }

    private static String text(Place place) {
        return new Place((double) Math.round(place.x()), (double) Math.round(place.y())).toString();
    }

    private static String figure(double value) {
        return Numbers.round(value, 3);
    }
}
