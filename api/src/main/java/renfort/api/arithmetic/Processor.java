package renfort.api.arithmetic;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.ServiceLoader;

/** Chooses the kernels for this processor and this Java. */
final class Processor {
    static final Kernels KERNELS = choose();

    private Processor() {}

    /** Vector code that the optimising compiler does not turn into instructions is hundreds of times slower. */
    private static Kernels choose() {
        boolean compiles =
                Fused.IN_HARDWARE && Options.is("UseCompiler", "true") && Options.is("TieredStopAtLevel", "4");
        return ServiceLoader.load(Kernels.Source.class, Kernels.class.getClassLoader()).stream()
                .filter(source -> compiles)
                .flatMap(source -> source.get().load().stream())
                .findFirst()
                .orElseGet(PlainKernels::new);
    }

    /** The virtual machine's own options. */
    static final class Options {
        private Options() {}

        static boolean is(String name, String value) {
            try {
                return ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                        .getVMOption(name)
                        .getValue()
                        .equals(value);
            } catch (IllegalArgumentException notHotSpot) {
                return false;
            }
        }
    }
}
