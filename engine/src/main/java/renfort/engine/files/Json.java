package renfort.engine.files;

import jakarta.json.spi.JsonProvider;
import jakarta.json.stream.JsonGenerator;
import jakarta.json.stream.JsonGeneratorFactory;
import jakarta.json.stream.JsonParser;
import jakarta.json.stream.JsonParserFactory;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes records, lists, maps and plain values as JSON. {@link JsonBinder} reads them back. */
public final class Json {
    private static final JsonProvider PROVIDER = JsonProvider.provider();
    // Parsson stops at 15 million characters by default. A user's file has been limited before it gets here.
    private static final JsonParserFactory PARSERS =
            PROVIDER.createParserFactory(Map.of("org.eclipse.parsson.maxParsingLimit", Integer.MAX_VALUE));
    private static final JsonGeneratorFactory PRETTY =
            PROVIDER.createGeneratorFactory(Map.of(JsonGenerator.PRETTY_PRINTING, true));

    /** An object too large to hold, whose members are made as they are written. */
    @FunctionalInterface
    public interface Streamed {
        Stream<Map.Entry<String, Object>> each();
    }

    private Json() {}

    public static JsonParser parser(String text) {
        return PARSERS.createParser(new StringReader(text));
    }

    /** Writes a value. Numbers that are not finite become {@code null}. */
    public static String write(Object value) {
        var text = new StringWriter();
        print(value, new PrintWriter(text));
        return text.toString();
    }

    /** As {@link #write(Object)}, without holding the whole text. The writer stays open. */
    public static void print(Object value, PrintWriter to) {
        JsonGenerator out = PRETTY.createGenerator(to);
        write(value, out);
        out.flush();
        to.print('\n');
    }

    /** A record's components by name, in order. What is {@link JsonInline} gives way to a name that is taken. */
    public static Map<String, @Nullable Object> fields(Record value) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        try {
            for (RecordShape.Part part : RecordShape.of(value.getClass()).parts()) {
                Object own = part.accessor().invoke(value);
                if (part.inline()) {
                    fields((Record) own).forEach(fields::putIfAbsent);
                } else {
                    fields.put(part.name(), own);
                }
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        return fields;
    }

    private static void write(@Nullable Object value, JsonGenerator out) {
        if (value == null || (value instanceof Double number && !Double.isFinite(number))) {
            out.writeNull();
        } else if (value instanceof Record fields) {
            write(fields(fields), out);
        } else if (value instanceof Map<?, ?> map) {
            out.writeStartObject();
            map.forEach((key, item) -> write(item, out.writeKey(String.valueOf(key))));
            out.writeEnd();
        } else if (value instanceof Streamed members) {
            out.writeStartObject();
            members.each().forEachOrdered(member -> write(member.getValue(), out.writeKey(member.getKey())));
            out.writeEnd();
        } else if (value instanceof Collection<?> items) {
            out.writeStartArray();
            items.forEach(item -> write(item, out));
            out.writeEnd();
        } else if (value instanceof Boolean flag) {
            out.write(flag);
        } else if (value instanceof Double number) {
            out.write(number);
        } else if (value instanceof Number) {
            out.write(new BigDecimal(value.toString()));
        } else {
            out.write(value.toString());
        }
    }
}
