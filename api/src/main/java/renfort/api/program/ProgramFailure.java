package renfort.api.program;

/** A program crashed, hung or broke the protocol. The message says all, and may go on for several lines in the program's words. */
public final class ProgramFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ProgramFailure(String message) {
        super(message);
    }
}
