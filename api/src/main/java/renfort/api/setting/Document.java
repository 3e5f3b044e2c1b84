package renfort.api.setting;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;

/** A JSON file, with the line of each value. */
public record Document(String name, String content, Node root) implements Input.File {
    /**
     * One value. Each way of reading it refuses another sort of value, by file and line.
     *
     * @param value a {@code Map} or a {@code List} of nodes, a {@code String}, a {@code BigDecimal}, a {@code Boolean}
     *     or null
     */
    public record Node(String file, int line, @Nullable Object value) {
        /** The file and the line, for messages. */
        public String place() {
            return file + ", line " + line;
        }

        public InputException error(String cause) {
            return new InputException(cause).at(place());
        }

        /** An object's members that are not null, by their keys in lower case. */
        @SuppressWarnings("unchecked") // The reader makes no other maps.
        public Map<String, Node> members(String what) {
            if (value instanceof Map<?, ?> members) {
                return (Map<String, Node>) members;
            }
            throw error(what + " must be an object, between { and }");
        }

        /** As {@link #members(String)}, but any other key is refused. */
        public Map<String, Node> members(String what, List<String> keys) {
            members(what).forEach((key, member) -> {
                if (!keys.contains(key)) {
                    throw Spelling.unknown("key", key, keys).at(member.place());
                }
            });
            return members(what);
        }

        @SuppressWarnings("unchecked") // The reader makes no other lists.
        public List<Node> items(String what) {
            if (value instanceof List<?> items) {
                return (List<Node>) items;
            }
            throw error(what + " must be a list, between [ and ]");
        }

        /** Text, or a number or a truth value as text. */
        public String text(String what) {
            if (value == null || value instanceof Map || value instanceof List) {
                throw error(what + " takes a number or text, not "
                        + (value == null ? "null" : value instanceof Map ? "an object" : "a list"));
            }
            return value.toString();
        }

        /** A number, with or without quotes. */
        public double number(String what) {
            String text = text(what);
            try {
                return Numbers.parse(text);
            } catch (InputException e) {
                throw e.at(what).at(place());
            }
        }
    }
}
