package renfort.api.network;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.api.setting.Numbers;
import renfort.api.setting.Parameter;
import renfort.api.setting.Type;

/** The widths of some layers, which users type as {@code 64x64}. */
public final class Widths implements Type<List<Integer>> {
    private static final String NONE = "none";
    private static final int MOST_LAYERS = 32;
    private static final int WIDEST = 1_000_000;

    private Widths() {}

    public static Parameter<List<Integer>> parameter(String name, String byDefault, String help) {
        return new Parameter<>(name, new Widths(), byDefault, help);
    }

    @Override
    public List<Integer> parse(String text) {
        if (text.strip().equalsIgnoreCase(NONE)) {
            return List.of();
        }
        String[] widths = text.strip().split("\\s*[xX×*]\\s*", MOST_LAYERS + 1);
        if (!Stream.of(widths).allMatch(width -> width.matches("\\d+")) || widths.length > MOST_LAYERS) {
            throw new InputException("cannot read '" + text + "': give " + description());
        }
        return Stream.of(widths)
                .map(width -> (int) Numbers.parseWhole(width, 1, WIDEST))
                .toList();
    }

    @Override
    public String format(List<Integer> widths) {
        return widths.isEmpty() ? NONE : widths.stream().map(String::valueOf).collect(Collectors.joining("x"));
    }

    @Override
    public String description() {
        return "up to " + MOST_LAYERS + " widths joined by x, as in 64x64, or " + NONE;
    }
}
