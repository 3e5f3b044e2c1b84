package renfort.api.setting;

import java.util.List;
import renfort.api.InputException;

/** The value of a file parameter. Plugins never open files themselves, so every input lands in the run's record. */
public sealed interface Input {
    /** What the user typed. */
    String name();

    /** One of the names that the parameter declared. */
    record Preset(String name) implements Input {}

    /** A text file. {@code content} has no byte-order mark. */
    record Text(String name, String content) implements Input {
        /** The lines, whatever ends them. Line 1 is at index 0. */
        public List<String> lines() {
            return content.lines().toList();
        }

        /** A complaint about the whole file. */
        public InputException error(String cause) {
            return new InputException(cause).at(name);
        }

        /** A complaint about a line, counted from 1. */
        public InputException error(int line, String cause) {
            return new InputException(cause).at(name + ", line " + line);
        }

        /** A complaint about a character, with both counted from 1. */
        public InputException error(int line, int column, String cause) {
            return new InputException(cause).at(name + ", line " + line + ", column " + column);
        }
    }
}
