package renfort.api.setting;

import java.util.List;

/** How a parameter's values are read and written. {@link Parameter} has factories for the usual ones. */
public interface Type<T> {
    /** Reads what a user typed, or throws {@link renfort.api.InputException} with the cause. */
    T parse(String text);

    /** Writes a value so that {@link #parse} gives it back exactly. */
    String format(T value);

    /** What is accepted, as in "a number from 0 to 1". */
    String description();

    /** Whether its numbers are whole, so that a search draws no fractions. */
    default boolean isWhole() {
        return false;
    }

    /** Values, or their beginnings, to offer at the prompt. */
    default List<String> completions() {
        return List.of();
    }
}
