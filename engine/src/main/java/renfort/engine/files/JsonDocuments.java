package renfort.engine.files;

import jakarta.json.stream.JsonParser;
import jakarta.json.stream.JsonParsingException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import renfort.api.InputException;
import renfort.api.setting.Document;
import renfort.api.setting.Input;

/** The one reader of users' JSON files. */
public final class JsonDocuments {
    private static final int DEEPEST = 16;
    private static final int LONGEST_NUMBER = 100;

    private final Input.Text text;
    private final JsonParser parser;

    private JsonDocuments(Input.Text text, JsonParser parser) {
        this.text = text;
        this.parser = parser;
    }

    public static Document read(Path file) {
        return of(TextFiles.read(file, file.toString()));
    }

    public static Document of(Input.Text text) {
        if (text.content().isBlank()) {
            throw text.error("the file is empty");
        }
        try (JsonParser parser = Json.parser(text.content())) {
            var reader = new JsonDocuments(text, parser);
            Document.Node root = reader.node(parser.next(), 0);
            if (parser.hasNext()) {
                throw text.error(reader.line(), "there is more after the closing brace");
            }
            return new Document(text.name(), text.content(), root);
        } catch (JsonParsingException e) {
            throw malformed(text, e);
        }
    }

    private Document.Node node(JsonParser.Event event, int depth) {
        int line = line();
        if (depth > DEEPEST) {
            throw text.error(line, "brackets may be nested at most " + DEEPEST + " deep");
        }
        Object value = switch (event) {
            case START_OBJECT -> members(depth);
            case START_ARRAY -> items(depth);
            case VALUE_STRING -> parser.getString();
            case VALUE_NUMBER -> number();
            case VALUE_TRUE -> true;
            case VALUE_FALSE -> false;
            default -> null;
        };
        return new Document.Node(text.name(), line, value);
    }

    private Map<String, Document.Node> members(int depth) {
        Map<String, Document.Node> members = new LinkedHashMap<>();
        while (parser.next() == JsonParser.Event.KEY_NAME) {
            String key = parser.getString().strip().toLowerCase(Locale.ROOT);
            Document.Node member = node(parser.next(), depth + 1);
            if (member.value() != null && members.put(key, member) != null) {
                throw member.error(key + " is given twice");
            }
        }
        return members;
    }

    private List<Document.Node> items(int depth) {
        List<Document.Node> items = new ArrayList<>();
        for (JsonParser.Event next = parser.next(); next != JsonParser.Event.END_ARRAY; next = parser.next()) {
            items.add(node(next, depth + 1));
        }
        return items;
    }

    private BigDecimal number() {
        String digits = parser.getString();
        if (digits.length() > LONGEST_NUMBER || digits.matches(".*[eE][+-]?\\d{4,}")) {
            throw text.error(line(), "this number is too long or too large");
        }
        return new BigDecimal(digits);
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
