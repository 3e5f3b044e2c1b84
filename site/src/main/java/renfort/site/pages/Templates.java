package renfort.site.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Fills the HTML templates. They escape every value, except those between triple braces, which are HTML already. */
final class Templates {
    private final Mustache.Compiler compiler =
            Mustache.compiler().emptyStringIsFalse(true).withLoader(name -> new StringReader(resource(name + ".html")));
    private final Map<String, Template> compiled = new ConcurrentHashMap<>();
    private final Phrases phrases;

    Templates(Phrases phrases) {
        this.phrases = phrases;
    }

    static String resource(String name) {
        try (InputStream in = Templates.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A template's values, from keys and values in turn. */
    static Map<String, Object> values(Object... pairs) {
        return IntStream.range(0, pairs.length / 2)
                .boxed()
                .collect(Collectors.toMap(i -> (String) pairs[2 * i], i -> pairs[2 * i + 1]));
    }

    /** The phrases are there too, as {@code t}. */
    String fill(String name, Object... pairs) {
        var html = new StringWriter();
        compiled.computeIfAbsent(name, unused -> compiler.compile(resource(name + ".html")))
                .execute(values(pairs), Map.of("t", phrases.all()), html);
        return html.toString();
    }
}
