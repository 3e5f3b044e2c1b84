package renfort.engine.experiment;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A value written {@code [a, b, c]}, which stands for each of its items in turn. It may be one argument of a schedule. */
public final class ValueList {
    private static final Pattern IN_CALL = Pattern.compile("([A-Za-z]++\\([^\\[]*+)(\\[[^\\]]*+])([^\\[]*+)");

    private ValueList() {}

    public static boolean isList(String value) {
        return value.startsWith("[")
                ? value.endsWith("]") || !value.contains("]")
                : value.endsWith(")") && IN_CALL.matcher(value).matches();
    }

    /** The setting once for each item; an ordinary setting once. Commas inside brackets or double quotes do not split. */
    public static List<Setting> values(Setting setting) {
        String list = setting.value();
        if (!isList(list)) {
            return List.of(setting);
        }
        Matcher inner = IN_CALL.matcher(list);
        if (inner.matches()) {
            return values(setting.with(inner.group(2))).stream()
                    .map(item -> setting.with(inner.group(1) + item.value() + inner.group(3)))
                    .toList();
        }
        List<String> items = new ArrayList<>();
        var item = new StringBuilder();
        int depth = 0;
        boolean quoted = false;
        for (int i = 1; i < list.length() - 1; i++) {
            char c = list.charAt(i);
            if (c == '"') {
                quoted = !quoted;
            } else if (c == ',' && depth == 0 && !quoted) {
                items.add(item.toString().strip());
                item.setLength(0);
            } else {
                item.append(c);
                depth += quoted ? 0 : c == '(' ? 1 : c == ')' ? -1 : 0;
            }
        }
        items.add(item.toString().strip());
        items.removeIf(String::isEmpty);
        if (!list.endsWith("]") || depth != 0 || quoted || items.isEmpty()) {
            throw setting.error(setting.key() + ": '" + list
                    + "' is not a list of values such as [a,b,c]; in a system shell, put the whole setting in quotes");
        }
        return items.stream().distinct().map(setting::with).toList();
    }

    static String of(List<String> items) {
        return items.stream()
                .map(item -> item.contains(",") ? '"' + item + '"' : item)
                .collect(Collectors.joining(",", "[", "]"));
    }
}
