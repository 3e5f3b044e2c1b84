package renfort.engine.experiment;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.json.stream.JsonParser;
import jakarta.json.stream.JsonParser.Event;
import jakarta.json.stream.JsonParsingException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import renfort.api.InputException;
import renfort.api.setting.Input;
import renfort.engine.catalog.Kind;
import renfort.engine.files.Json;
import renfort.engine.files.TextFiles;

/** Experiments as JSON files. Paths in a file are relative to that file. */
public final class ExperimentFile {
    private static final Pattern PLAIN_NUMBER = Pattern.compile("-?(0|[1-9]\\d{0,17})(\\.\\d{1,6})?");

    private final Input.Text text;
    private final Path folder;
    private final JsonParser parser;
    private final Map<String, Setting> settings = new LinkedHashMap<>();

    private ExperimentFile(Input.Text text, Path folder, JsonParser parser) {
        this.text = text;
        this.folder = folder;
        this.parser = parser;
    }

    public static Draft read(Path file) {
        Input.Text text = TextFiles.read(file, file.toString());
        if (text.content().isBlank()) {
            throw text.error("the file is empty");
        }
        try (JsonParser parser = Json.parser(text.content())) {
            return new ExperimentFile(text, file.resolveSibling(""), parser).parse();
        } catch (JsonParsingException e) {
            throw malformed(text, e);
        }
    }

    /** Writes the settings that the user chose. Defaults stay defaults. */
    public static void write(Experiment experiment, Path file) throws IOException {
        Path folder = file.toAbsolutePath().resolveSibling("").toRealPath();
        Map<String, Object> root = new LinkedHashMap<>();
        Map<Kind, Map<String, Object>> plugins = new EnumMap<>(Kind.class);
        for (Experiment.Entry<?> entry : experiment.entries()) {
            Optional<Setting> chosen = experiment.draft().get(entry.key());
            if (chosen.isEmpty()) {
                continue;
            }
            Object value = chosen.get().isPathOf(entry.value())
                    ? relative(folder, chosen.get().path())
                    : plain(chosen.get().value());
            Optional<Kind> kind = Kind.ofSetting(entry.key());
            if (kind.isEmpty()) {
                root.put(entry.key(), value);
            } else {
                Map<String, Object> plugin = plugins.computeIfAbsent(kind.get(), unused -> new LinkedHashMap<>());
                plugin.put(
                        entry.key().equals(kind.get().key())
                                ? "id"
                                : entry.parameter().name(),
                        value);
                root.put(kind.get().key(), plugin);
            }
        }
        TextFiles.replace(file, Json.write(root).getBytes(UTF_8));
    }

    private static String relative(Path folder, Path input) throws IOException {
        String path = folder.relativize(input.toRealPath()).toString();
        // A bare word could be read back as a preset.
        return path.contains("/") || path.contains(".") ? path : "./" + path;
    }

    private static Object plain(String value) {
        if (PLAIN_NUMBER.matcher(value).matches()) {
            return new BigDecimal(value);
        }
        return value.equals("true") || value.equals("false") ? Boolean.valueOf(value) : value;
    }

    private Draft parse() {
        if (parser.next() != Event.START_OBJECT) {
            throw text.error(line(), "an experiment is a JSON object, such as {\"env\": \"ID\"}");
        }
        readObject("");
        if (parser.hasNext()) {
            throw text.error(line(), "there is more after the closing brace");
        }
        return Draft.of(List.copyOf(settings.values()));
    }

    private void readObject(String plugin) {
        while (parser.next() == Event.KEY_NAME) {
            String name = parser.getString().strip().toLowerCase(Locale.ROOT);
            String key = plugin.isEmpty() ? name : name.equals("id") ? plugin : plugin + "." + name;
            switch (parser.next()) {
                case VALUE_STRING, VALUE_NUMBER -> add(key, parser.getString());
                case VALUE_TRUE -> add(key, "true");
                case VALUE_FALSE -> add(key, "false");
                case VALUE_NULL -> {}
                case START_OBJECT -> {
                    if (!plugin.isEmpty()) {
                        throw text.error(line(), key + " takes a number or text, not an object");
                    }
                    readObject(key);
                }
                default -> throw text.error(line(), key + " takes one value, not a list");
            }
        }
    }

    private void add(String key, String value) {
        var setting = new Setting(key, value, text.name() + ", line " + line(), folder);
        if (settings.put(key, setting) != null) {
            throw text.error(line(), key + " is given twice");
        }
    }

    private int line() {
        return (int) parser.getLocation().getLineNumber();
    }

    private static InputException malformed(Input.Text text, JsonParsingException failure) {
        String detail = String.valueOf(failure.getMessage());
        if (detail.contains("token=EOF") || detail.contains("char -1")) {
            return text.error(text.lines().size(), "malformed JSON: the file ends before a closing brace or quote");
        }
        int line = (int) Math.max(
                1, Math.min(failure.getLocation().getLineNumber(), text.lines().size()));
        String near = text.lines().get(line - 1).strip();
        return text.error(
                line,
                (int) failure.getLocation().getColumnNumber(),
                "malformed JSON in '" + near.substring(0, Math.min(near.length(), 60)) + "'. Look for a missing or"
                        + " extra comma, a comment, a decimal comma, or text without straight double quotes");
    }
}
