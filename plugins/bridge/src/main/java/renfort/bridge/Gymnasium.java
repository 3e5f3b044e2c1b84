package renfort.bridge;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import renfort.api.InputException;
import renfort.api.setting.Parameter;
import renfort.api.setting.Settings;

/** The worlds that Gymnasium itself registers. */
public final class Gymnasium extends ProgramProvider {
    private static final Parameter<String> NAME = Parameter.text("name", "", "a registered id, such as Acrobot-v1");
    private static final Parameter<String> OPTIONS =
            Parameter.text("options", "", "arguments of gymnasium.make, as in map_name:8x8,is_slippery:false");

    /** Gymnasium would import whatever stands before a colon. */
    private static final Pattern ID = Pattern.compile("[\\w.-]{1,100}(/[\\w.-]{1,100})?");

    private static final Pattern OPTION = Pattern.compile("\\s*([A-Za-z]\\w*)\\s*[:=]\\s*[\"']?([^\"']*?)[\"']?\\s*");

    public Gymnasium() {
        super(
                new Listing.Entry(
                        "gymnasium", "A world that Gymnasium registers; it needs Python", List.of(NAME, OPTIONS)),
                new Program(() -> Python.host(List.of())),
                new Setup.Habits("Gymnasium does not promise that of every world.", false, Optional.empty()));
    }

    @Override
    String opening(Settings settings) {
        return "world " + name(settings) + "\n" + options(settings.get(OPTIONS));
    }

    private static String name(Settings settings) {
        String name = settings.get(NAME).strip();
        if (name.isEmpty()) {
            throw new InputException("gymnasium needs a world's name, as in env=gymnasium env.name=Acrobot-v1");
        } else if (!ID.matcher(name).matches()) {
            throw new InputException(
                    "env.name: '" + name
                            + "' is not an id such as Acrobot-v1. A setting cannot name a module; for another package's world, import that in a .py file, and 'plugin add' the file");
        }
        return name;
    }

    private static String options(String text) {
        var lines = new StringBuilder();
        // A comma within brackets is a tuple's.
        for (String option : text.isBlank() ? new String[0] : text.split(",(?![^(]*\\))", -1)) {
            Matcher parts = OPTION.matcher(option);
            try {
                if (!parts.matches()) {
                    throw new InputException("'" + option + "' is not a name and a value, as in is_slippery:false");
                }
                lines.append("set ")
                        .append(parts.group(1))
                        .append(' ')
                        .append(new PlainValue("").parse(parts.group(2)))
                        .append('\n');
            } catch (InputException e) {
                throw e.at("env.options");
            }
        }
        return lines.toString();
    }

    /** None of them has players, so Python need not be started to ask. */
    @Override
    public List<String> players(Settings settings) {
        return List.of();
    }

    /** Without a name it can still be listed and completed, and only building it is refused. */
    @Override
    public boolean simulates(Settings settings) {
        return settings.get(NAME).isBlank() || super.simulates(settings);
    }

    @Override
    public Map<String, String> suggestions(Settings settings) {
        return settings.get(NAME).isBlank() ? Map.of() : super.suggestions(settings);
    }
}
