package renfort.khepera;

import java.util.Optional;

/** A piece of wall from a point, along a vector, in millimetres. */
record Segment(double x, double y, double dx, double dy) {
    double length() {
        return Math.sqrt(dx * dx + dy * dy);
    }

    /** The point at some share of the way along it. */
    Place at(double share) {
        return new Place(x + share * dx, y + share * dy);
    }

    /** Where another that is not parallel crosses or touches it. */
    Optional<Place> crossing(Segment other) {
        double turn = dx * other.dy - dy * other.dx;
        return turn != 0 && meets(other)
                ? Optional.of(at(((other.x - x) * other.dy - (other.y - y) * other.dx) / turn))
                : Optional.empty();
    }

    /** How far along it, from 0 to 1, the point nearest to another lies. */
    double nearestShare(double pointX, double pointY) {
        double share = ((pointX - x) * dx + (pointY - y) * dy) / (dx * dx + dy * dy);
        return share < 0 ? 0 : share > 1 ? 1 : share;
    }

    double squaredDistance(double pointX, double pointY) {
        double share = nearestShare(pointX, pointY);
        double gapX = x + share * dx - pointX;
        double gapY = y + share * dy - pointY;
        return gapX * gapX + gapY * gapY;
    }

    /** Whether the two cross or touch. */
    boolean meets(Segment other) {
        return straddles(other)
                && other.straddles(this)
                && overlaps(x, dx, other.x, other.dx)
                && overlaps(y, dy, other.y, other.dy);
    }

    /** Whether another, which starts at this one's end, runs back over it. */
    boolean isRetracedBy(Segment next) {
        return dx * next.dy == dy * next.dx && dx * next.dx + dy * next.dy < 0;
    }

    /** Whether it crosses the ray that goes from a point toward greater x. */
    boolean crossesRightOf(double pointX, double pointY) {
        return (y > pointY) != (y + dy > pointY) && pointX < x + dx * (pointY - y) / dy;
    }

    private boolean straddles(Segment other) {
        return side(other.x, other.y) * side(other.x + other.dx, other.y + other.dy) <= 0;
    }

    private double side(double pointX, double pointY) {
        return Math.signum(dx * (pointY - y) - dy * (pointX - x));
    }

    private static boolean overlaps(double from, double span, double otherFrom, double otherSpan) {
        return from + Math.max(0, span) >= otherFrom + Math.min(0, otherSpan)
                && otherFrom + Math.max(0, otherSpan) >= from + Math.min(0, span);
    }
}
