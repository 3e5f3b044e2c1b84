package renfort.engine.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class JsonTest {
    record Inner(int count, Double mean, @MayBeMissing List<String> tags) {}

    record Outer(String name, @JsonInline Inner inner, boolean final_) {}

    record Shadowing(int count, @JsonInline Inner inner) {}

    @Test
    void anInlineRecordIsWrittenFlatAndReadBackInAnyOrder() {
        var outer = new Outer("a", new Inner(2, 0.1, List.of("x")), true);
        assertThat(Json.write(outer))
                .isEqualToIgnoringWhitespace(
                        "{\"name\": \"a\", \"count\": 2, \"mean\": 0.1, \"tags\": [\"x\"], \"final\": true}");
        assertThat(JsonBinder.read(Json.write(outer), Outer.class)).isEqualTo(outer);
        assertThat(JsonBinder.read("{\"count\": 2, \"final\": false, \"inner\": {}, \"name\": \"a\"}", Outer.class))
                .isEqualTo(new Outer("a", new Inner(2, null, List.of()), false));
        assertThatThrownBy(() -> JsonBinder.read("{\"name\": \"a\", \"final\": true}", Outer.class))
                .hasMessage("'count' is missing");
    }

    @Test
    void theOuterRecordKeepsANameThatBothHave() {
        assertThat(Json.fields(new Shadowing(1, new Inner(2, 0.5, List.of()))))
                .containsEntry("count", 1)
                .containsOnlyKeys("count", "mean", "tags");
    }
}
