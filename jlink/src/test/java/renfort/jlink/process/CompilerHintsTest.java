package renfort.jlink.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Java passes over a name in {@code conf/compiler.txt} that matches nothing, and only the speed would tell. */
class CompilerHintsTest {
    static Stream<String> hints() throws IOException {
        return Files.readAllLines(Renfort.IMAGE.resolve("conf/compiler.txt")).stream()
                .filter(line -> !line.matches("#.*|quiet|"));
    }

    @ParameterizedTest
    @MethodSource("hints")
    void namesCodeThatExistsAndHoldsBackNothingOfAPlugins(String hint) throws Exception {
        String[] words = hint.split("[ .]", -1);
        List<String> named;
        try (var jar = new ZipFile(Renfort.JAR.toFile())) {
            named = jar.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.matches(words[1].replace("*", ".*") + "\\.class"))
                    .toList();
        }
        assertThat(named).isNotEmpty();
        if (words[0].equals("dontinline")) {
            Class<?> type = Class.forName(words[1].replace('/', '.'));
            assertThat(type.getDeclaredMethods()).extracting(Method::getName).contains(words[2]);
        } else {
            // A plugin sees the JDK, the API and its own libraries, whatever their names.
            assertThat(hint).matches("MaxNodeLimit renfort/(engine|shell|site)/[\\w/]*\\*\\.\\* 1");
            assertThat(named)
                    .noneMatch(name -> name.matches(".*/(tabular|world|planning)/.*|.*/(Clock|CurveRecorder)\\b.*"));
        }
    }
}
