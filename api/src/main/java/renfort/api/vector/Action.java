package renfort.api.vector;

/** The action that a {@link Simulator} is to play. It is valid during that step alone. */
public interface Action {
    /** Which of the named actions it is. */
    int index();

    /** One of a real action's numbers, always within its range. */
    double number(int index);
}
