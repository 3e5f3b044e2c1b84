package renfort.engine.files;

import jakarta.json.JsonException;
import jakarta.json.JsonNumber;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import jakarta.json.spi.JsonProvider;
import jakarta.json.stream.JsonGenerator;
import jakarta.json.stream.JsonGeneratorFactory;
import jakarta.json.stream.JsonParser;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;

/** JSON to and from public records, lists, maps and plain values. The types asked for, never the text, drive it. */
public final class Json {
    private static final JsonProvider PROVIDER = JsonProvider.provider();
    private static final JsonGeneratorFactory PRETTY =
            PROVIDER.createGeneratorFactory(Map.of(JsonGenerator.PRETTY_PRINTING, true));

    /** An object too large to hold, whose members are made as they are written. */
    @FunctionalInterface
    public interface Members {
        Stream<Map.Entry<String, Object>> each();
    }

    private Json() {}

    public static JsonParser parser(String text) {
        return PROVIDER.createParser(new StringReader(text));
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

    /** Reads a record, or throws {@link InputException} naming what is wrong. */
    public static <T> T read(String text, Class<T> type) {
        try (var reader = PROVIDER.createReader(new StringReader(text))) {
            return type.cast(bind(reader.readValue(), type));
        } catch (InputException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new InputException(e instanceof JsonException ? "its JSON is malformed" : "a value is wrong", e);
        }
    }

    /** A record's components by name, in order. */
    public static Map<String, @Nullable Object> fields(Record value) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        try {
            for (RecordComponent component : value.getClass().getRecordComponents()) {
                fields.put(component.getName(), component.getAccessor().invoke(value));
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
        } else if (value instanceof Members members) {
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

    private static Object bind(JsonValue json, Type type) {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            if (generic.getRawType() == List.class) {
                return json.asJsonArray().stream()
                        .map(item -> bind(item, arguments[0]))
                        .toList();
            }
            Map<String, Object> map = new LinkedHashMap<>();
            json.asJsonObject().forEach((key, item) -> map.put(key, bind(item, arguments[1])));
            return map;
        }
        Class<?> target = (Class<?>) type;
        if (target.isRecord()) {
            return bindRecord(json.asJsonObject(), target);
        } else if (target.isEnum()) {
            return Stream.of(target.getEnumConstants())
                    .filter(constant -> constant.toString().equals(((JsonString) json).getString()))
                    .findFirst()
                    .orElseThrow();
        }
        return switch (target.getSimpleName()) {
            case "String" -> ((JsonString) json).getString();
            case "boolean" -> json.getValueType() == JsonValue.ValueType.TRUE;
            case "int" -> ((JsonNumber) json).intValueExact();
            case "long", "Long" -> ((JsonNumber) json).longValueExact();
            default -> ((JsonNumber) json).doubleValue();
        };
    }

    /** Components that are boxed numbers may be null or missing. */
    private static Object bindRecord(JsonObject json, Class<?> type) {
        RecordComponent[] components = type.getRecordComponents();
        @Nullable Object[] values = new Object[components.length];
        Class<?>[] types = new Class<?>[components.length];
        for (int i = 0; i < components.length; i++) {
            types[i] = components[i].getType();
            JsonValue item = json.getOrDefault(components[i].getName(), JsonValue.NULL);
            if (item.getValueType() != JsonValue.ValueType.NULL) {
                values[i] = bind(item, components[i].getGenericType());
            } else if (!Number.class.isAssignableFrom(types[i])) {
                throw new InputException("'" + components[i].getName() + "' is missing");
            }
        }
        try {
            return type.getDeclaredConstructor(types).newInstance(values);
        } catch (InvocationTargetException e) {
            throw new InputException(String.valueOf(e.getTargetException().getMessage()), e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
