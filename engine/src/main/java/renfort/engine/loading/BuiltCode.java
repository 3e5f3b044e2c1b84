package renfort.engine.loading;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import renfort.api.Provider;
import renfort.engine.catalog.Catalog;
import renfort.engine.files.Hash;

/**
 * What came of a plugin's sources, kept in the cache until one of them changes.
 *
 * @param used the files that it turned out to be made of
 */
record BuiltCode(Path folder, NamedFiles used, PluginContent content) {
    private static final String UNUSED = "unused.txt";

    @FunctionalInterface
    interface Builder {
        /** Fills an empty folder, and says which sources it took. */
        Predicate<Path> build(Path folder) throws IOException;
    }

    /** @param tools whatever else the result depends on */
    static BuiltCode of(NamedFiles named, String tools, PluginCache cache, Builder builder) throws IOException {
        Path main = named.sources().get(0);
        Function<Path, String> name = source -> named.root().relativize(source).toString();
        String key = new Hash()
                .add(PluginContent.of(new NamedFiles(named.root(), named.sources(), List.of()), cache)
                        .hash())
                .add(name.apply(main))
                .add(tools)
                .add(Catalog.apiHash())
                .hex();
        Path entry = cache.entry(key, folder -> {
            Predicate<Path> taken = builder.build(folder);
            Files.write(
                    folder.resolve(UNUSED),
                    named.sources().stream().filter(taken.negate()).map(name).toList());
        });
        List<String> unused = Files.readAllLines(entry.resolve(UNUSED));
        NamedFiles used =
                unused.isEmpty() ? named : NamedFiles.of(main, source -> !unused.contains(name.apply(source)));
        return new BuiltCode(entry, used, PluginContent.of(used, cache));
    }

    FoundProviders providing(List<Provider> providers) {
        return new FoundProviders(providers, FoundProviders.UNVERSIONED, content::hash, content.files());
    }
}
