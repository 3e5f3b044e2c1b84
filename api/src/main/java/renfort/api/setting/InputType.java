package renfort.api.setting;

import java.util.List;
import java.util.Optional;
import renfort.api.InputException;

/** The type of {@link Parameter#file}. It parses presets; the engine reads any other value as a file. */
public record InputType(List<String> presets) implements Type<Input> {
    public InputType {
        presets = List.copyOf(presets);
    }

    public Optional<Input> preset(String text) {
        return presets.stream().filter(text::equalsIgnoreCase).findFirst().map(Input.Preset::new);
    }

    @Override
    public Input parse(String text) {
        return preset(text)
                .orElseThrow(() -> presets.isEmpty()
                        ? new InputException(text.isEmpty() ? "give a file" : "there is no file '" + text + "'")
                        : Spelling.unknown("file or preset", text, presets));
    }

    @Override
    public String format(Input value) {
        return value.name();
    }

    @Override
    public String description() {
        return presets.isEmpty() ? "a file" : "a file, or one of " + String.join(", ", presets);
    }

    @Override
    public List<String> completions() {
        return presets;
    }
}
