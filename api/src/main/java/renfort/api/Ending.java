package renfort.api;

/** A named way for an episode to end. A time limit is not one: the world could have gone on. */
public record Ending(String name, Kind kind) {
    /** What results call an episode that the time limit cut. */
    public static final String TIME_LIMIT = "time-limit";

    /** Whether an ending is good news. */
    public enum Kind {
        SUCCESS,
        FAILURE,
        NEUTRAL
    }

    public Ending {
        if (name.isBlank() || name.equals(TIME_LIMIT)) {
            throw new IllegalArgumentException("an ending cannot be named '" + name + "'");
        }
    }

    public static Ending success(String name) {
        return new Ending(name, Kind.SUCCESS);
    }

    public static Ending failure(String name) {
        return new Ending(name, Kind.FAILURE);
    }

    public static Ending neutral(String name) {
        return new Ending(name, Kind.NEUTRAL);
    }
}
