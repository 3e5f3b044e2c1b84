package renfort.site.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import renfort.api.setting.Spelling;

/** KaTeX, which sets formulas in the visitor's browser. Java cannot run it, so a build looks for the usual mistakes itself, and the page shows any other. */
final class Katex {
    private static final Pattern TOKEN =
            Pattern.compile("%[^\\n]*|\\\\(?:begin|end)\\s*\\{[^{}]*}|\\\\[a-zA-Z]+|\\\\.|\\S", Pattern.DOTALL);
    private static final Pattern DEFINITION =
            Pattern.compile("\\\\(?:[egx]?def|let|(?:re)?newcommand|providecommand)\\s*\\{?(\\\\[a-zA-Z]+)");
    private static final Pattern DOUBLE_SCRIPT = Pattern.compile("(?<!\\\\)([_^])\\s*(?:\\w|\\{[^{}]*})\\s*\\1");
    private static final Pattern BARE_SCRIPT = Pattern.compile("(?<!\\\\)[_^]\\s*(?:}|$)");
    private static final Pattern FONT = Pattern.compile("url\\(fonts/([\\w-]+\\.woff2)\\)([^,}]*),[^}]*");

    private final String script = Templates.resource("katex/katex.min.js");
    // Every command that the script spells, and then those that the team defines.
    private final Set<String> commands = new HashSet<>();

    Katex() {
        Pattern.compile("\\\\\\\\([a-zA-Z]+)")
                .matcher(script)
                .results()
                .forEach(found -> commands.add("\\" + found.group(1)));
    }

    /** Browsers that can run the script all read WOFF2, so the other fonts are left out. */
    void addTo(SiteBuild build) {
        String style = Templates.resource("katex/katex.min.css");
        FONT.matcher(style)
                .results()
                .forEach(font -> build.add("files/" + font.group(1), () -> Templates.bytes("katex/" + font.group(1))));
        build.add(
                "files/katex.css",
                () -> FONT.matcher(style).replaceAll("url($1)$2").getBytes(UTF_8));
        build.add("files/katex.js", () -> script.getBytes(UTF_8));
        build.add("files/katex-licence.txt", () -> Templates.bytes("katex/LICENSE"));
        build.add("formulas.js", () -> Templates.bytes("formulas.js"));
    }

    Optional<String> mistake(String tex) {
        DEFINITION.matcher(tex).results().forEach(found -> commands.add(found.group(1)));
        Deque<String> closers = new ArrayDeque<>();
        for (Matcher each = TOKEN.matcher(tex); each.find(); ) {
            String token = each.group().replaceAll("\\s", "");
            if (token.equals("$") && !closers.contains("}")) {
                return Optional.of("its $$ is not closed before the next blank line, or it has a stray $");
            } else if (token.equals("{") || token.equals("\\left")) {
                closers.push(token.equals("{") ? "}" : "\\right");
            } else if (token.startsWith("\\begin{")) {
                if (!script.contains('"' + token.substring("\\begin{".length(), token.length() - 1) + '"')) {
                    return Optional.of(token + " is unknown");
                }
                closers.push(token.replaceFirst("begin", "end"));
            } else if (token.equals("}") || token.equals("\\right") || token.startsWith("\\end{")) {
                String due = closers.poll();
                if (!token.equals(due)) {
                    return Optional.of(due == null ? token + " closes nothing" : due + " must come before " + token);
                }
            } else if (token.matches("\\\\[a-zA-Z]+") && !commands.contains(token)) {
                return Optional.of(token + " is unknown"
                        + Spelling.meant(token, new TreeSet<>(commands))
                                .map(near -> "; did you mean " + near + "?")
                                .orElse(""));
            }
        }
        if (!closers.isEmpty()) {
            return Optional.of(closers.peek() + " is missing");
        }
        return DOUBLE_SCRIPT.matcher(tex).find()
                ? Optional.of("a symbol has two indices or two powers; put braces around one")
                : Optional.of("nothing follows a ^ or a _")
                        .filter(any -> BARE_SCRIPT.matcher(tex).find());
    }
}
