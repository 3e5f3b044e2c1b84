package renfort.engine.catalog;

import java.util.List;
import java.util.OptionalLong;
import renfort.api.setting.Numbers;
import renfort.api.setting.Parameter;
import renfort.api.setting.Type;

/** A whole number, or a word such as {@code none} that stands for no number. */
public record CountType(String word, long min, long max) implements Type<OptionalLong> {
    /** Far above any real count, and still exact as a JSON number. */
    public static final long LARGEST = 1_000_000_000_000_000L;

    public static Parameter<OptionalLong> parameter(String name, String byDefault, String word, long min, String help) {
        return new Parameter<>(name, new CountType(word, min, LARGEST), byDefault, help);
    }

    @Override
    public OptionalLong parse(String text) {
        return text.strip().equalsIgnoreCase(word)
                ? OptionalLong.empty()
                : OptionalLong.of(Numbers.parseWhole(text, min, max));
    }

    @Override
    public String format(OptionalLong count) {
        return count.isPresent() ? Long.toString(count.getAsLong()) : word;
    }

    @Override
    public String description() {
        return "a whole number from " + min + ", or " + word;
    }

    @Override
    public List<String> completions() {
        return List.of(word);
    }

    @Override
    public boolean isWhole() {
        return true;
    }
}
