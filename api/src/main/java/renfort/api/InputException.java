package renfort.api;

/** Something that the user gave is wrong. The message, shown as it is, names the place and the cause. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }

    /** The same complaint, with a place in front. */
    public InputException at(String place) {
        return place.isEmpty() ? this : new InputException(place + ": " + getMessage(), this);
    }
}
