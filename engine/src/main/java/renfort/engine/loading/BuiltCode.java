package renfort.engine.loading;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import renfort.api.Provider;
import renfort.api.program.ProgramLoader;
import renfort.engine.catalog.Catalog;
import renfort.engine.files.Hash;

/**
 * What came of a plugin's sources, kept in the cache until one of its files changes.
 *
 * @param used the files that it turned out to be made of
 */
record BuiltCode(Path folder, NamedFiles used, PluginContent content) {
    private static final String CONTENT = "content.txt";

    @FunctionalInterface
    interface Builder {
        /** Fills an empty folder, and says what it found that the text alone does not tell. */
        ProgramLoader.Seen build(Path folder) throws IOException;
    }

    /**
     * Only building tells all the files that count. So an entry notes what they held, and if that has changed, the new content
     * leads to another entry.
     *
     * @param tools whatever else the result depends on
     */
    static BuiltCode of(NamedFiles named, String tools, PluginCache cache, Builder builder) throws IOException {
        Path main = named.sources().get(0);
        String key = new Hash()
                .add(PluginContent.of(new NamedFiles(named.root(), named.sources(), List.of(), Set.of()), cache)
                        .hash())
                .add(main.toString())
                .add(tools)
                .add(Catalog.apiHash())
                .hex();
        var fresh = new AtomicBoolean();
        while (true) {
            Path entry = cache.entry(key, folder -> {
                ProgramLoader.Seen seen = builder.build(folder);
                write(folder.resolve("read.txt"), seen.read());
                write(folder.resolve("unused.txt"), seen.unused());
                Files.writeString(
                        folder.resolve(CONTENT),
                        PluginContent.of(NamedFiles.of(main, seen), cache).hash());
                fresh.set(true);
            });
            var noted = new ProgramLoader.Seen(read(entry.resolve("read.txt")), read(entry.resolve("unused.txt")));
            // With nothing built and nothing noted, searching the text again would find the same files.
            NamedFiles used =
                    !fresh.get() && noted.equals(ProgramLoader.Seen.NOTHING) ? named : NamedFiles.of(main, noted);
            PluginContent content = PluginContent.of(used, cache);
            if (fresh.get() || content.hash().equals(Files.readString(entry.resolve(CONTENT)))) {
                return new BuiltCode(entry, used, content);
            }
            key = new Hash().add(key).add(content.hash()).hex();
        }
    }

    private static void write(Path list, Set<Path> files) throws IOException {
        Files.write(list, files.stream().map(Path::toString).toList());
    }

    private static Set<Path> read(Path list) throws IOException {
        return Files.readAllLines(list).stream().map(Path::of).collect(Collectors.toSet());
    }

    FoundProviders providing(List<Provider> providers) {
        return new FoundProviders(providers, FoundProviders.UNVERSIONED, content::hash, content.files());
    }
}
