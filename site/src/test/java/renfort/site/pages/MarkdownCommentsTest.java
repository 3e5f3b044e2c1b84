package renfort.site.pages;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MarkdownCommentsTest {
    private final List<String> warnings = new ArrayList<>();

    private String removed(String text) {
        return MarkdownComments.joined(MarkdownComments.removed(text.lines().toList(), "page.md", warnings::add));
    }

    @Test
    void codeStaysWholeAfterCommentsWereCut() {
        assertThat(removed(
                        "a <!-- a long first one --> b\n\nc <!-- two --> d\n\n`<!-- code -->`\n\ne <!-- three --> f"))
                .isEqualTo("a b\n\nc d\n\n`<!-- code -->`\n\ne f");
        assertThat(warnings).isEmpty();
    }

    @Test
    void anIndentedCommentInAnElementIsNoCode() {
        assertThat(removed("<div>\n\n    <!-- secret -->\n\n</div>\n\nCode:\n\n    <!-- shown -->"))
                .doesNotContain("secret")
                .contains("shown");
    }

    @Test
    void aCommentThatRunsOutOfItsParagraphIsNamed() {
        assertThat(removed("s <!-- t\n\n# Heading\n\na --> b")).isEqualTo("s b");
        assertThat(warnings).singleElement().asString().startsWith("page.md, line 1");
    }
}
