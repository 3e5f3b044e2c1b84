package renfort.engine.training;

import java.io.IOException;
import java.io.InputStream;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * Loads {@link StepLoop} again for one seed alone. The compiler then sees one learner, one explorer and one environment
 * at each call, whatever ran before, and takes the seed's objects for constants, which removes most loads and checks
 * from a step. Compiling the copy takes time, so only long trainings get one. Results are the same either way.
 */
final class PrivateCopy {
    private PrivateCopy() {}

    static Stepper of(Stepper.Parts parts) {
        try (InputStream code = StepLoop.class.getResourceAsStream("StepLoop.class")) {
            Class<?> copy = MethodHandles.lookup()
                    .defineHiddenClassWithClassData(code.readAllBytes(), parts, true)
                    .lookupClass();
            return copy.asSubclass(Stepper.class).getDeclaredConstructor().newInstance();
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException(e);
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
