package renfort.engine.tabular;

import java.io.IOException;
import java.io.InputStream;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads {@link StepLoop} again for one seed alone. The compiler then sees one learner, one explorer and one environment
 * at each call, whatever ran before, and takes the seed's objects for constants, which removes most loads and checks
 * from a step. Compiling the copy takes time, so only long trainings get one. Results are the same either way.
 */
final class LoopSpecialiser {
    private LoopSpecialiser() {}

    static Stepper of(Stepper.Parts parts) {
        Stream.of(parts.learner(), parts.explorer(), parts.agent().world().environment())
                .forEach(LoopSpecialiser::resolveSignatures);
        try (InputStream code = StepLoop.class.getResourceAsStream("StepLoop.class")) {
            Class<?> copy = MethodHandles.lookup()
                    .defineHiddenClassWithClassData(code.readAllBytes(), parts, true)
                    .lookupClass();
            return copy.asSubclass(Stepper.class).getDeclaredConstructor().newInstance();
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /**
     * The compiler will not inline a method whose signature names a class that its own loader has never been asked for, as
     * when a learner only passes a {@code Row} along. Listing the methods asks for them all.
     */
    private static void resolveSignatures(Object plugin) {
        try {
            for (Class<?> type = plugin.getClass(); type != null; type = type.getSuperclass()) {
                var unused = type.getDeclaredMethods();
            }
        } catch (LinkageError e) {
            // A method that is never called may name a library that is absent.
        }
    }

    /** What a copy was made for; null in the original class. */
    static <T> @Nullable T constant(MethodHandles.Lookup own, Class<T> type) {
        try {
            return MethodHandles.classData(own, ConstantDescs.DEFAULT_NAME, type);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
