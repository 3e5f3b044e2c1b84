package renfort.api;

/** Knows what each action is worth in each state. */
@FunctionalInterface
public interface ActionValues {
    /** Writes the value of every action into {@code row}, and changes nothing else. */
    void values(int state, double[] row);
}
