package renfort.shell.installation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import renfort.engine.catalog.Kind;

/** The plugins that the shell and the manual offer, as text to make mistakes in. */
public final class PluginSources {
    private PluginSources() {}

    /** What {@code plugin new} writes, with some texts replaced: each followed by its replacement. */
    public static String template(Kind kind, String id, String... edits) {
        return template(kind.toString(), id, edits);
    }

    public static String template(String kind, String id, String... edits) {
        String code = new String(
                new PluginScaffold(kind, id).oneFile().values().iterator().next(), UTF_8);
        return edited(code, edits);
    }

    public static String edited(String code, String... edits) {
        for (int i = 0; i < edits.length; i += 2) {
            assertThat(code).contains(edits[i]);
            code = code.replace(edits[i], edits[i + 1]);
        }
        return code;
    }

    /** The first block of a language in the plugin tutorial. */
    public static String tutorial(String language) throws IOException {
        String page = Files.readString(Path.of("../docs/plugins.md"));
        int start = page.indexOf("```" + language + "\n") + language.length() + 4;
        return page.substring(start, page.indexOf("```", start));
    }
}
