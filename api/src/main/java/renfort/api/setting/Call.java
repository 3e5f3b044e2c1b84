package renfort.api.setting;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import renfort.api.InputException;

/** Text of the form {@code name(first, second, key=value)}, as in schedules. */
public record Call(String name, List<String> arguments) {
    private static final Pattern FORM = Pattern.compile("([A-Za-z-]++)\\s*+\\((.*)", Pattern.DOTALL);

    /** Splits the text, or returns nothing if it does not start with a name and a bracket. */
    public static Optional<Call> parse(String text) {
        Matcher call = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!call.matches()) {
            return Optional.empty();
        }
        String rest = call.group(2);
        if (!rest.endsWith(")")) {
            throw new InputException("'" + text + "' lacks its closing bracket");
        }
        List<String> arguments = Stream.of(rest.substring(0, rest.length() - 1).split(",", -1))
                .map(String::strip)
                .filter(argument -> !argument.isEmpty())
                .toList();
        return Optional.of(new Call(call.group(1), arguments));
    }

    /**
     * Gives each argument its name.
     *
     * @param ordered names that may be left out when their values come in this order
     * @param required how many of those must be given
     * @param others names that must be spelled out
     */
    public Map<String, String> bind(List<String> ordered, int required, List<String> others) {
        List<String> known = Stream.concat(ordered.stream(), others.stream()).toList();
        String usage = name + "(" + String.join(", ", ordered) + ")";
        Map<String, String> bound = new HashMap<>();
        int position = 0;
        for (String argument : arguments) {
            String[] pair = argument.split("=", 2);
            if (pair.length == 1 && position == ordered.size()) {
                throw new InputException("too many values for " + usage + "; write decimals with a point");
            }
            String key = pair.length == 1 ? ordered.get(position++) : pair[0].strip();
            if (!known.contains(key)) {
                throw Spelling.unknown("argument of " + name, key, known);
            }
            if (bound.put(key, pair[pair.length - 1].strip()) != null) {
                throw new InputException(usage + " is given '" + key + "' twice; write decimals with a point");
            }
        }
        for (String key : ordered.subList(0, required)) {
            if (!bound.containsKey(key)) {
                throw new InputException(usage + " lacks '" + key + "'");
            }
        }
        return bound;
    }
}
