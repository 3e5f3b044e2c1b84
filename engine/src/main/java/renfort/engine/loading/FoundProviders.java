package renfort.engine.loading;

import java.util.List;
import java.util.function.Supplier;
import renfort.api.Provider;
import renfort.engine.catalog.PluginFile;

/** The providers of one plugin, before their declarations are read. */
record FoundProviders(List<Provider> providers, String version, Supplier<String> codeHash, List<PluginFile> files) {
    static final String UNVERSIONED = "unversioned";
}
