package renfort.api.setting;

import java.util.List;
import renfort.api.InputException;

/** The value of a file parameter. Plugins never open files themselves, so every input lands in the run's record. */
public sealed interface Input permits Input.Preset, Input.File {
    /** What the user typed. */
    String name();

    /** A word given in place of a file. */
    record Preset(String name) implements Input {}

    /** Something that the engine has read. */
    sealed interface File extends Input permits Text, Table, Document, FrozenValues {
        /** The text, without a byte-order mark. */
        String content();

        /** A complaint about the whole file. */
        default InputException error(String cause) {
            return new InputException(cause).at(name());
        }

        /** A complaint about a line, counted from 1. */
        default InputException error(int line, String cause) {
            return new InputException(cause).at(name() + ", line " + line);
        }

        /** A complaint about a character or a cell, with both counted from 1. */
        default InputException error(int line, int column, String cause) {
            return new InputException(cause).at(name() + ", line " + line + ", column " + column);
        }
    }

    /** A text file. */
    record Text(String name, String content) implements File {
        /** The lines, whatever ends them. Line 1 is at index 0. */
        public List<String> lines() {
            return content.lines().toList();
        }
    }
}
