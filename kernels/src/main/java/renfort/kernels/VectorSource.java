package renfort.kernels;

import java.util.Optional;
import renfort.api.arithmetic.Kernels;

/** Loads the Vector API at its first use. Resolved at start-up, it would print a warning on every command. */
public final class VectorSource implements Kernels.Source {
    @Override
    public Optional<Kernels> load() {
        try {
            Object vectors = Class.forName("jdk.internal.module.Modules")
                    .getMethod("loadModule", String.class)
                    .invoke(null, "jdk.incubator.vector");
            getClass().getModule().addReads((Module) vectors);
            return Optional.of(new VectorKernels());
        } catch (ReflectiveOperationException | LinkageError e) {
            // This Java lacks the module, or was started without --add-exports. Plain loops take over.
            return Optional.empty();
        }
    }
}
