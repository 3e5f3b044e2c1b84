package renfort.gridworld;

import java.util.List;
import java.util.stream.Collectors;
import renfort.api.InputException;
import renfort.api.setting.Type;

/** A digit for each column, as in {@code 0001112210}. */
record WindType() implements Type<List<Integer>> {
    @Override
    public List<Integer> parse(String text) {
        if (text.equalsIgnoreCase("none")) {
            return List.of();
        }
        if (!text.matches("[0-9]+")) {
            throw new InputException("'" + text + "' is not " + description());
        }
        return text.chars().mapToObj(digit -> digit - '0').toList();
    }

    @Override
    public String format(List<Integer> wind) {
        return wind.isEmpty() ? "none" : wind.stream().map(String::valueOf).collect(Collectors.joining());
    }

    @Override
    public String description() {
        return "one digit a column, or none";
    }

    @Override
    public List<String> completions() {
        return List.of("none");
    }
}
