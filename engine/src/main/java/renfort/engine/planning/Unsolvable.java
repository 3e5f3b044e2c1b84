package renfort.engine.planning;

/** An exact value cannot be given. The message says why. */
public final class Unsolvable extends Exception {
    private static final long serialVersionUID = 1;

    public Unsolvable(String message) {
        super(message);
    }
}
