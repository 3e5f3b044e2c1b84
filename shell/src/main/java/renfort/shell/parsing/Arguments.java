package renfort.shell.parsing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.api.setting.InputType;
import renfort.api.setting.Parameter;
import renfort.api.setting.Settings;
import renfort.api.setting.Spelling;
import renfort.engine.experiment.Setting;

/** The words after a command's name, checked against its usage. As {@link Settings}, it has the command's options. */
public record Arguments(
        Usage usage, List<String> words, List<String> operands, List<Setting> settings, Map<String, Setting> options)
        implements Settings {
    private static final Pattern SETTING = Pattern.compile("[\\p{L}][\\p{L}\\p{N}_.:-]*+=.*", Pattern.DOTALL);

    public static boolean isSetting(String word) {
        return SETTING.matcher(word).matches();
    }

    public static Arguments parse(Usage usage, List<String> words) {
        List<String> optionNames = usage.options().stream().map(Parameter::name).toList();
        List<String> operands = new ArrayList<>();
        List<Setting> settings = new ArrayList<>();
        Map<String, Setting> options = new HashMap<>();
        for (String word : words) {
            if (word.startsWith("--")) {
                options.put(word.substring(2), flag(usage, word));
                continue;
            } else if (!isSetting(word)) {
                operands.add(word);
                continue;
            }
            // People list settings with commas between them.
            Setting setting = Setting.parse(word.endsWith(",") ? word.substring(0, word.length() - 1) : word);
            if (optionNames.contains(setting.key())) {
                options.put(setting.key(), setting);
            } else if (usage.settings().test(setting.key())) {
                settings.add(setting);
            } else {
                String nearest = Spelling.meant(setting.key(), optionNames)
                        .map(name -> "; did you mean '" + name + "'? ")
                        .orElse(". ");
                throw new InputException(
                        usage.name() + " does not take '" + setting.key() + "'" + nearest + "Usage: " + usage.line());
            }
        }
        var arguments = new Arguments(usage, words, operands, settings, options);
        if (operands.size() > usage.mostOperands()) {
            throw arguments.misuse("did not expect '" + operands.get(usage.mostOperands()) + "'");
        }
        usage.options().stream()
                .filter(option -> !(option.type() instanceof InputType))
                .forEach(arguments::get);
        return arguments;
    }

    /** A command's own true-or-false option may be given as {@code --name}. */
    public static List<String> flags(Usage usage) {
        return usage.options().stream()
                .filter(option -> option.defaultText().equals("false"))
                .map(option -> "--" + option.name())
                .toList();
    }

    private static Setting flag(Usage usage, String word) {
        List<String> flags = flags(usage);
        if (flags.contains(word)) {
            return Setting.typed(word.substring(2), "true");
        } else if (isSetting(word.substring(2))) {
            throw new InputException("unknown option '" + word + "'; a setting has no dashes: " + word.substring(2));
        }
        throw Spelling.unknown(
                "option",
                word,
                Stream.concat(flags.stream(), GlobalOptions.names().stream()).toList());
    }

    @Override
    public <T> T get(Parameter<T> option) {
        return options.getOrDefault(option.name(), Setting.typed(option.name(), option.defaultText()))
                .read(option);
    }

    public Optional<String> operand() {
        return operands.stream().findFirst();
    }

    /** The first operand, which must be there. */
    public String required(String what) {
        return operand().orElseThrow(() -> misuse("needs " + what));
    }

    public InputException misuse(String complaint) {
        return new InputException(usage.name() + " " + complaint + ". Usage: " + usage.line());
    }
}
