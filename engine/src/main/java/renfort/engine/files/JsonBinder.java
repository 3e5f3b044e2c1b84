package renfort.engine.files;

import jakarta.json.JsonException;
import jakarta.json.stream.JsonParser;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;

/** Reads public records, lists, maps and plain values from JSON. The types asked for, never the text, drive it. */
public final class JsonBinder {

    private final JsonParser parser;

    private JsonBinder(JsonParser parser) {
        this.parser = parser;
    }

    /** Reads a record, or throws {@link InputException} naming what is wrong. */
    public static <T> T read(String text, Class<T> type) {
        return read(text, type, false);
    }

    /** Reads no further than the last of the record's components. */
    public static <T> T readStart(String text, Class<T> type) {
        return read(text, type, true);
    }

    private static <T> T read(String text, Class<T> type, boolean early) {
        try (JsonParser parser = Json.parser(text)) {
            return type.cast(new JsonBinder(parser).fields(parser.next(), type, early));
        } catch (InputException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new InputException(e instanceof JsonException ? "its JSON is malformed" : "a value is wrong", e);
        }
    }

    private Object value(JsonParser.Event event, Type type) {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            return generic.getRawType() == List.class ? list(event, arguments[0]) : map(event, arguments[1]);
        }
        Class<?> target = (Class<?>) type;
        if (target == String.class) {
            expect(event == JsonParser.Event.VALUE_STRING);
            return parser.getString();
        } else if (target == boolean.class) {
            expect(event == JsonParser.Event.VALUE_TRUE || event == JsonParser.Event.VALUE_FALSE);
            return event == JsonParser.Event.VALUE_TRUE;
        } else if (target == int.class) {
            return Integer.valueOf(parser.getString());
        } else if (target == long.class || target == Long.class) {
            return Long.valueOf(parser.getString());
        } else if (target == double.class || target == Double.class) {
            return Double.valueOf(parser.getString());
        } else if (target.isEnum()) {
            return Stream.of(target.getEnumConstants())
                    .filter(constant -> constant.toString().equals(parser.getString()))
                    .findFirst()
                    .orElseThrow();
        }
        return fields(event, target, false);
    }

    private List<Object> list(JsonParser.Event event, Type item) {
        expect(event == JsonParser.Event.START_ARRAY);
        List<Object> list = new ArrayList<>();
        for (JsonParser.Event next = parser.next(); next != JsonParser.Event.END_ARRAY; next = parser.next()) {
            list.add(value(next, item));
        }
        return List.copyOf(list);
    }

    private Map<String, Object> map(JsonParser.Event event, Type item) {
        expect(event == JsonParser.Event.START_OBJECT);
        Map<String, Object> map = new LinkedHashMap<>();
        while (parser.next() == JsonParser.Event.KEY_NAME) {
            String key = parser.getString();
            JsonParser.Event next = parser.next();
            // A sum that overflowed was written as null.
            if (next != JsonParser.Event.VALUE_NULL) {
                map.put(key, value(next, item));
            }
        }
        return map;
    }

    private Object fields(JsonParser.Event event, Class<?> type, boolean early) {
        expect(event == JsonParser.Event.START_OBJECT);
        Map<String, RecordShape.Part> parts = RecordShape.of(type).byName();
        Map<String, Object> found = new HashMap<>();
        while (!(early && found.size() == parts.size()) && parser.next() == JsonParser.Event.KEY_NAME) {
            RecordShape.Part part = parts.get(parser.getString());
            JsonParser.Event next = parser.next();
            if (part == null) {
                skip(next);
            } else if (next != JsonParser.Event.VALUE_NULL) {
                found.put(part.name(), value(next, part.type()));
            }
        }
        return construct(type, found);
    }

    /** Boxed numbers, and components that are {@link MayBeMissing}, may be null or missing. */
    private static Object construct(Class<?> record, Map<String, Object> found) {
        RecordShape shape = RecordShape.of(record);
        @Nullable Object[] values = new Object[shape.parts().size()];
        for (int i = 0; i < values.length; i++) {
            RecordShape.Part part = shape.parts().get(i);
            Class<?> type = part.accessor().getReturnType();
            values[i] = part.inline() ? construct(type, found) : found.get(part.name());
            if (values[i] == null && !part.mayBeMissing()) {
                throw new InputException("'" + part.name() + "' is missing");
            } else if (values[i] == null) {
                values[i] = type == List.class ? List.of() : type == String.class ? "" : null;
            }
        }
        try {
            return shape.constructor().newInstance(values);
        } catch (InvocationTargetException e) {
            throw new InputException(String.valueOf(e.getTargetException().getMessage()), e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private void skip(JsonParser.Event first) {
        int depth = 0;
        for (JsonParser.Event event = first; ; event = parser.next()) {
            depth += switch (event) {
                case START_OBJECT, START_ARRAY -> 1;
                case END_OBJECT, END_ARRAY -> -1;
                default -> 0;
            };
            if (depth == 0) {
                return;
            }
        }
    }

    private static void expect(boolean condition) {
        if (!condition) {
            throw new InputException("a value is wrong");
        }
    }
}
