package renfort.engine.results;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import renfort.api.Factor;
import renfort.api.InputException;
import renfort.api.Space;
import renfort.api.setting.Numbers;
import renfort.api.setting.Spelling;

/** Picks states by the values of their factors. */
public final class StateFilter {
    private StateFilter() {}

    /** Reads {@code speed:2,lane:left}. A factor that comes twice may have either value. */
    public static IntPredicate parse(String text, Space space) {
        List<String> names = space.factors().stream().map(Factor::name).toList();
        Map<Integer, Set<Integer>> wanted = new HashMap<>();
        for (String condition : text.isBlank() ? new String[0] : text.split(",", -1)) {
            String[] parts = condition.strip().split("\\s*[:=]\\s*", 2);
            if (parts.length < 2) {
                throw new InputException("'" + condition + "' is not a factor and a value, as in " + names.get(0) + ":"
                        + space.factors().get(0).label(0));
            }
            int index = find("factor", parts[0], names);
            Factor factor = space.factors().get(index);
            int value = factor.labels().isEmpty()
                    ? (int) Numbers.parseWhole(parts[1], 0, factor.size() - 1L)
                    : find("value of " + factor.name(), parts[1], factor.labels());
            wanted.computeIfAbsent(index, unused -> new HashSet<>()).add(value);
        }
        return state -> wanted.entrySet().stream()
                .allMatch(each -> each.getValue().contains(space.value(state, each.getKey())));
    }

    private static int find(String what, String word, List<String> among) {
        return among.contains(word)
                ? among.indexOf(word)
                : IntStream.range(0, among.size())
                        .filter(at -> among.get(at).equalsIgnoreCase(word))
                        .findFirst()
                        .orElseThrow(() -> Spelling.unknown(what, word, among));
    }
}
