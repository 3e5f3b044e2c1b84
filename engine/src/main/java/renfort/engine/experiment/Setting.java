package renfort.engine.experiment;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import renfort.api.InputException;
import renfort.api.setting.Input;
import renfort.api.setting.InputType;
import renfort.api.setting.Parameter;
import renfort.api.setting.Spelling;
import renfort.engine.files.JsonDocuments;
import renfort.engine.files.TableFiles;
import renfort.engine.files.TextFiles;

/**
 * One {@code KEY=VALUE} as a user gave it.
 *
 * @param place the file and line that it came from; empty if it was typed
 * @param folder what a relative path in the value starts from
 */
public record Setting(String key, String value, String place, Path folder) {
    public Setting {
        // No parameter has an underscore, though a group or a player before it may.
        key = key.strip().toLowerCase(Locale.ROOT).replaceAll("_(?![^.:]*+[.:])", "-");
    }

    /** A setting from the prompt or the command line. */
    public static Setting typed(String key, String value) {
        return new Setting(key, value, "", Path.of(""));
    }

    /** Splits a typed {@code KEY=VALUE}. */
    public static Setting parse(String word) {
        int equals = word.indexOf('=');
        if (equals < 1) {
            throw new InputException("'" + word + "' is not a setting: write KEY=VALUE, with no space around the =");
        }
        return typed(word.substring(0, equals), word.substring(equals + 1));
    }

    /** A path as a user wrote it. No system shell is there to expand {@code ~} in a setting or at the prompt. */
    public static Path path(Path folder, String text) {
        String home = System.getenv("HOME");
        try {
            return text.startsWith("~/") && home != null ? Path.of(home, text.substring(2)) : folder.resolve(text);
        } catch (InvalidPathException e) {
            throw new InputException("'" + text + "' cannot name a file here: " + e.getReason(), e);
        }
    }

    /** A refusal that names where it was given. */
    public InputException error(String message) {
        return new InputException(message).at(place);
    }

    /** Another value, from the same place. */
    public Setting with(String other) {
        return new Setting(key, other, place, folder);
    }

    /** The same value from the same place, for another key. */
    Setting under(String other) {
        return new Setting(other, value, place, folder);
    }

    /** A word as it must be typed, at the prompt or in a system shell. */
    public static String quote(String word) {
        return word.matches("[\\p{L}\\p{N}_./=+%:@,-]+") ? word : "'" + word.replace("'", "'\"'\"'") + "'";
    }

    /** The value as a path. */
    public Path path() {
        return path(folder, value);
    }

    /** The value, checked against a parameter that names no run. */
    public <T> T read(Parameter<T> parameter) {
        return read(parameter, RunSource.NONE);
    }

    /** The value, checked against a parameter. A file or a run is read. */
    public <T> T read(Parameter<T> parameter, RunSource runs) {
        try {
            if (parameter.type() instanceof InputType input
                    && input.preset(value).isEmpty()
                    && isToBeRead(input.content())) {
                @SuppressWarnings("unchecked") // An InputType is a Type<Input>.
                T read = (T) load(input.content(), runs);
                return read;
            }
            return parameter.type().parse(value);
        } catch (InputException e) {
            boolean misspelt = parameter.type() instanceof InputType input
                    && input.content().isOfRun()
                    && input.presets().stream().anyMatch(word -> Spelling.isClose(value, word));
            throw (misspelt
                            ? Spelling.unknown(
                                    "run or word", value, parameter.type().completions())
                            : e)
                    .at(key)
                    .at(place);
        }
    }

    /** Whether the value is a path, as opposed to a run's id, given what it was read as. */
    public boolean isPathOf(Object read) {
        // A run is read as a file of JSON.
        return read instanceof Input.File file
                && (value.endsWith(".json") || !file.name().endsWith(".json"));
    }

    private Input load(InputType.Content content, RunSource runs) {
        if (content.isOfRun() && !value.endsWith(".json")) {
            return runs.read(value, content);
        }
        Input.Text text = content.isOfRun()
                ? TextFiles.readAnySize(path(), path().toString())
                : TextFiles.read(path(), path().toString());
        return switch (content) {
            case TEXT, PLAYER -> text;
            case TABLE, TABLE_OR_WORD -> TableFiles.of(text);
            case JSON -> JsonDocuments.of(text);
            case RUN -> FrozenValuesFile.read(text);
        };
    }

    /** A bare word that is no file is taken for a misspelt preset. */
    private boolean isToBeRead(InputType.Content content) {
        return !value.isEmpty()
                && switch (content) {
                    case TEXT, TABLE, JSON -> value.contains("/") || value.contains(".") || Files.exists(path());
                    case TABLE_OR_WORD -> value.matches("(?i).*\\.(csv|tsv|txt)") || Files.isRegularFile(path());
                    case RUN, PLAYER -> true;
                };
    }
}
