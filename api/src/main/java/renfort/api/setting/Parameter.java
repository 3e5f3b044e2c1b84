package renfort.api.setting;

import java.util.List;
import java.util.regex.Pattern;

/**
 * Something that users can set.
 *
 * @param defaultText the default, as a user would type it
 * @param help one line
 */
public record Parameter<T>(String name, Type<T> type, String defaultText, String help) {
    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9-]*");

    public Parameter {
        if (!NAME.matcher(name).matches() || name.equals("id")) {
            throw new IllegalArgumentException(
                    "'" + name + "' cannot name a parameter: use lower-case words joined by hyphens, other than 'id'");
        }
    }

    public static Parameter<Double> number(String name, double byDefault, Range range, String help) {
        return new Parameter<>(name, new NumberType(range), Numbers.format(byDefault), help);
    }

    public static Parameter<Integer> integer(String name, int byDefault, int min, int max, String help) {
        return new Parameter<>(name, new IntegerType(min, max), Integer.toString(byDefault), help);
    }

    public static Parameter<Boolean> flag(String name, boolean byDefault, String help) {
        return new Parameter<>(name, new ChoiceType<>(List.of(true, false)), Boolean.toString(byDefault), help);
    }

    /** One of an enum's constants. Users type {@code CUT_OFF} as {@code cut-off}. */
    public static <E extends Enum<E>> Parameter<E> choice(String name, E byDefault, String help) {
        var type = new ChoiceType<>(List.of(byDefault.getDeclaringClass().getEnumConstants()));
        return new Parameter<>(name, type, type.format(byDefault), help);
    }

    public static Parameter<String> text(String name, String byDefault, String help) {
        return new Parameter<>(name, new TextType(), byDefault, help);
    }

    /** A number that may change during training, and always stays in the range. */
    public static Parameter<Schedule> schedule(String name, String byDefault, Range range, String help) {
        return new Parameter<>(name, new ScheduleType(range), byDefault, help);
    }

    /** A preset's name, or a text file that the engine reads and copies into the run's record. */
    public static Parameter<Input> file(String name, String byDefault, List<String> presets, String help) {
        return new Parameter<>(name, new InputType(InputType.Content.TEXT, presets), byDefault, help);
    }

    /** A preset's name, or a file that the engine reads as a {@link Table}. */
    public static Parameter<Input> table(String name, String byDefault, List<String> presets, String help) {
        return new Parameter<>(name, new InputType(InputType.Content.TABLE, presets), byDefault, help);
    }

    /** A preset's name, or a JSON file that the engine reads as a {@link Document}. */
    public static Parameter<Input> json(String name, String byDefault, List<String> presets, String help) {
        return new Parameter<>(name, new InputType(InputType.Content.JSON, presets), byDefault, help);
    }

    /** A word that stands for no run, and is the default; or a run, handed over as its {@link FrozenValues}. */
    public static Parameter<Input> run(String name, String without, String help) {
        return new Parameter<>(name, new InputType(InputType.Content.RUN, List.of(without)), without, help);
    }
}
