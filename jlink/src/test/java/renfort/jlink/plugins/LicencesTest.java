package renfort.jlink.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.junit.jupiter.api.Test;
import renfort.engine.catalog.Defaults;
import renfort.jlink.process.Renfort;

class LicencesTest {
    /** The libraries that were linked, as jlink itself lists them. */
    private static List<String> libraries() throws IOException {
        return Stream.of(Files.readString(Renfort.IMAGE.resolve("release"))
                        .replaceFirst("(?s).*MODULES=\"([^\"]*)\".*", "$1")
                        .split(" ", -1))
                .filter(module -> !module.matches("(java|jdk|renfort)\\..*"))
                .toList();
    }

    /** @param legal each text, by its path in the folder of licences */
    private static void assertCoversEveryLibrary(Map<String, String> legal) throws IOException {
        List<String> listed = Pattern.compile("`([\\w.*]+)`")
                .matcher(legal.get("THIRD-PARTY.md"))
                .results()
                .map(folders -> folders.group(1).replace(".", "\\.").replace("*", ".+"))
                .toList();
        assertThat(libraries()).contains("com.samskivert.jmustache", "org.jline.reader");
        assertThat(libraries()).allSatisfy(library -> {
            assertThat(listed).as("%s in THIRD-PARTY.md", library).anyMatch(library::matches);
            assertThat(legal.keySet())
                    .as("the licence of %s, in its jar or in src/build/licences", library)
                    .anyMatch(file -> file.startsWith(library + "/LICENSE")
                            && legal.get(file).matches("(?s).*AS\\s+IS.*"));
        });
        assertThat(legal.get("com.samskivert.jmustache/LICENSE")).startsWith("Copyright (c) 2010, Michael Bayne");
        assertThat(legal.get("renfort.api/LICENSE-DejaVu.txt")).contains("Bitstream Vera Fonts Copyright");
        // Two texts that have the same name in their own jars.
        assertThat(legal.get("de.siegmar.fastcsv/LICENSE")).contains("Oliver Siegmar");
        assertThat(legal.get("org.apache.commons.rng.api/LICENSE")).contains("Apache License");
    }

    @Test
    void theArchiveHasEachLibrarysLicenceUnderItsName() throws IOException {
        Map<String, String> legal = new TreeMap<>();
        Path archive = Renfort.IMAGE.resolveSibling("renfort-" + Defaults.version() + ".tar.gz");
        try (var tar = new TarArchiveInputStream(new GZIPInputStream(Files.newInputStream(archive), 1 << 16))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                if (entry.getName().matches("[^/]+/legal/.*")) {
                    legal.put(entry.getName().split("/", 3)[2], new String(tar.readAllBytes(), UTF_8));
                }
            }
        }
        assertCoversEveryLibrary(legal);
    }

    @Test
    void soHasTheJar() throws IOException {
        Map<String, String> legal = new TreeMap<>();
        try (var jar = new ZipInputStream(Files.newInputStream(Renfort.JAR))) {
            for (ZipEntry entry = jar.getNextEntry(); entry != null; entry = jar.getNextEntry()) {
                assertThat(entry.getName()).doesNotMatch("META-INF/(LICENSE|NOTICE).*");
                if (entry.getName().startsWith("META-INF/legal/")) {
                    legal.put(entry.getName().split("/", 3)[2], new String(jar.readAllBytes(), UTF_8));
                }
            }
        }
        assertCoversEveryLibrary(legal);
    }
}
