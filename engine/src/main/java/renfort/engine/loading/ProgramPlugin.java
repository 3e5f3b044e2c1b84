package renfort.engine.loading;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import renfort.api.InputException;
import renfort.api.Provider;
import renfort.api.program.ProgramLoader;
import renfort.engine.catalog.Catalog;

/** A plugin that is a C file, a Python file or an executable. The bridge compiles and runs it. */
public final class ProgramPlugin {
    private ProgramPlugin() {}

    private static Optional<ProgramLoader> installed() {
        return ServiceLoader.load(ProgramLoader.class, Catalog.class.getClassLoader())
                .findFirst();
    }

    private static ProgramLoader bridge() {
        return installed()
                .orElseThrow(() -> new InputException(
                        "worlds in C and Python need the module renfort.bridge, which is not installed"));
    }

    /** The text of {@code renfort.h}. */
    public static String header() {
        return bridge().header();
    }

    /** For when the user has asked to stop: a program that hangs then fails at once, and what was trained is kept. */
    public static void hurry() {
        installed().ifPresent(ProgramLoader::hurry);
    }

    static FoundProviders load(NamedFiles named, PluginCache cache) throws IOException {
        ProgramLoader bridge = bridge();
        Path file = named.sources().get(0);
        String stamp = PluginFiles.stamp(named.sources());
        BuiltCode built = BuiltCode.of(
                named, bridge.tools(), cache, folder -> bridge.prepare(named.root(), named.sources(), folder));
        List<Path> used = built.used().sources();
        String usedStamp = PluginFiles.stamp(used);
        if (!stamp.equals(PluginFiles.stamp(named.sources()))) {
            throw new InputException("it was edited while it was being loaded; try again");
        }
        List<Provider> providers =
                bridge.load(named.root(), file, built.folder(), () -> usedStamp.equals(PluginFiles.stamp(used)));
        return built.providing(providers);
    }
}
