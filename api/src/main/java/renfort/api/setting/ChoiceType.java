package renfort.api.setting;

import java.util.List;
import java.util.Locale;

record ChoiceType<T>(List<T> choices) implements Type<T> {
    @Override
    public T parse(String text) {
        return choices.stream()
                .filter(choice -> format(choice).equalsIgnoreCase(text.strip()))
                .findFirst()
                .orElseThrow(() -> Spelling.unknown("value", text, completions()));
    }

    @Override
    public String format(T value) {
        return value.toString().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    @Override
    public String description() {
        return "one of " + String.join(", ", completions());
    }

    @Override
    public List<String> completions() {
        return choices.stream().map(this::format).toList();
    }
}
