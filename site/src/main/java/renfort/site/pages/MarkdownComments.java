package renfort.site.pages;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Node;
import org.commonmark.node.SourceSpan;

/**
 * Takes the comments out of Markdown before anything else reads it. Editors hide them, so their authors do not expect
 * them to be published. What looks like one in code is code.
 */
final class MarkdownComments {
    /** Stands for a comment that had its lines to itself, so that the blocks around it stay as they were. */
    static final String EMPTY = "<!---->";

    private static final String OPEN = "<!--";
    private static final String CLOSE = "-->";
    private static final Pattern BLANK_LINE = Pattern.compile("\\n\\h*\\n");
    private static final Pattern MARKUP = Pattern.compile("[`~<]");

    /** A line that is left, and its number in the file. */
    record Line(int number, String text) {}

    private MarkdownComments() {}

    static String joined(List<Line> lines) {
        return lines.stream().map(Line::text).collect(Collectors.joining("\n"));
    }

    /** @param name what messages call the file */
    static List<Line> removed(List<String> lines, String name, Consumer<String> warnings) {
        var text = new StringBuilder(String.join("\n", lines));
        List<Integer> numbers = new ArrayList<>(
                IntStream.rangeClosed(1, Math.max(1, lines.size())).boxed().toList());
        List<Node> nodes = List.of();
        // How much has been cut since those were parsed.
        int shift = 0;
        for (int at = text.indexOf(OPEN), next; at >= 0; at = text.indexOf(OPEN, next)) {
            if (nodes.isEmpty()) {
                nodes = Markdown.nodes(Markdown.parse(text.toString()), name);
                shift = 0;
            }
            Optional<Node> literal = literalAt(nodes, at + shift);
            boolean inHtml = literal.filter(MarkdownComments::isHtml).isPresent();
            // From its dashes, since <!--> is a whole comment.
            int close = text.indexOf(CLOSE, at + 2);
            if (!inHtml && (literal.isPresent() || close < 0 || (at > 0 && text.charAt(at - 1) == '\\'))) {
                next = at + 1;
                continue;
            }
            int end = close < 0 ? text.length() : close + CLOSE.length();
            int line = breaks(text, 0, at);
            if (close < 0) {
                warnings.accept(name + ", line " + numbers.get(line)
                        + ": this comment has no -->, so all that follows is left out.");
            } else if (!inHtml && BLANK_LINE.matcher(text).region(at, end).find()) {
                warnings.accept(
                        name + ", line " + numbers.get(line)
                                + ": this <!-- opens a comment that goes past its paragraph, and all up to the next --> is left out. If it is text, write \\<!--.");
            }
            numbers.subList(line + 1, line + 1 + breaks(text, at, end)).clear();
            int lineEnd = text.indexOf("\n", end);
            // A comment may have hidden the code that follows it, or seemed to open some.
            if (MARKUP.matcher(text)
                    .region(at + 1, lineEnd < 0 ? text.length() : lineEnd)
                    .find()) {
                nodes = List.of();
            }
            int length = text.length();
            next = cut(text, at, end);
            shift += length - text.length();
        }
        String[] left = text.toString().split("\n", -1);
        return IntStream.range(0, left.length)
                .mapToObj(i -> new Line(numbers.get(i), left[i]))
                .toList();
    }

    /** Returns where the text goes on. */
    private static int cut(StringBuilder text, int start, int end) {
        String before = text.substring(text.lastIndexOf("\n", start) + 1, start);
        int after = end;
        while (after < text.length() && (text.charAt(after) == ' ' || text.charAt(after) == '\t')) {
            after++;
        }
        if (before.isBlank() && (after == text.length() || text.charAt(after) == '\n')) {
            text.replace(start, after, EMPTY);
            return start + EMPTY.length();
        }
        // Spaces from both sides would add up to an indentation, or to a line break.
        text.delete(start, before.isBlank() || before.endsWith(" ") ? after : end);
        return start;
    }

    /** To Markdown, the indented content of an element is code after a blank line. Its author means it as HTML. */
    private static boolean isHtml(Node literal) {
        return literal instanceof HtmlBlock
                || (literal instanceof IndentedCodeBlock
                        && literal.getPrevious() instanceof HtmlBlock before
                        && !before.getLiteral().strip().startsWith(OPEN));
    }

    /** The code or the block of HTML that holds a place. */
    private static Optional<Node> literalAt(List<Node> nodes, int at) {
        return nodes.stream()
                .filter(node -> node instanceof Code
                        || node instanceof FencedCodeBlock
                        || node instanceof IndentedCodeBlock
                        || node instanceof HtmlBlock)
                .filter(node -> node.getSourceSpans().stream().anyMatch(span -> holds(span, at)))
                .findFirst();
    }

    private static boolean holds(SourceSpan span, int at) {
        return span.getInputIndex() <= at && at < span.getInputIndex() + span.getLength();
    }

    private static int breaks(StringBuilder text, int start, int end) {
        return (int) text.subSequence(start, end).chars().filter(c -> c == '\n').count();
    }
}
