package renfort.engine.files;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What reflection tells of a record, asked once. Outside the engine, its package must be open to the engine.
 *
 * @param byName the parts that JSON names, which are its own and those of the records that are {@link JsonInline}
 */
record RecordShape(Constructor<?> constructor, List<Part> parts, Map<String, Part> byName) {
    /** One component. A name that Java keeps for itself is written with an underscore after it. */
    record Part(String name, Type type, Method accessor, boolean inline, boolean mayBeMissing) {}

    private static final ClassValue<RecordShape> SHAPES = new ClassValue<>() {
        @Override
        protected RecordShape computeValue(Class<?> type) {
            List<Part> parts = Stream.of(type.getRecordComponents())
                    .map(own -> new Part(
                            own.getName().replaceFirst("_$", ""),
                            own.getGenericType(),
                            own.getAccessor(),
                            own.isAnnotationPresent(JsonInline.class),
                            own.isAnnotationPresent(MayBeMissing.class)
                                    || Number.class.isAssignableFrom(own.getType())))
                    .toList();
            Map<String, Part> byName = new HashMap<>();
            for (Part part : parts) {
                part.accessor.setAccessible(true);
                byName.putAll(part.inline ? of(part.accessor.getReturnType()).byName : Map.of(part.name, part));
            }
            try {
                Stream<Class<?>> types = parts.stream().map(part -> part.accessor.getReturnType());
                return new RecordShape(type.getDeclaredConstructor(types.toArray(Class<?>[]::new)), parts, byName);
            } catch (NoSuchMethodException e) {
                throw new IllegalStateException(e);
            }
        }
    };

    static RecordShape of(Class<?> type) {
        return SHAPES.get(type);
    }
}
