package renfort.api;

import java.util.HashSet;
import java.util.List;

/**
 * One thing that a state tells, with the values 0 to {@code size - 1}.
 *
 * @param labels a word for each value, or none where the numbers speak for themselves
 */
public record Factor(String name, int size, List<String> labels) {
    public Factor {
        labels = List.copyOf(labels);
        if (size < 1) {
            throw new IllegalArgumentException("the factor '" + name + "' needs at least one value");
        }
        if (!labels.isEmpty() && (labels.size() != size || new HashSet<>(labels).size() != size)) {
            throw new IllegalArgumentException("the factor '" + name + "' needs " + size + " different labels");
        }
    }

    public static Factor numbered(String name, int size) {
        return new Factor(name, size, List.of());
    }

    public static Factor labelled(String name, String... labels) {
        return new Factor(name, labels.length, List.of(labels));
    }

    public String label(int value) {
        return labels.isEmpty() ? Integer.toString(value) : labels.get(value);
    }
}
