package renfort.api;

/** Knows what each action is worth in each state. */
@FunctionalInterface
public interface ActionValues {
    /** A state's values. Asking changes nothing that was learned, and the row may be reused at the next call. */
    Row row(int state);
}
