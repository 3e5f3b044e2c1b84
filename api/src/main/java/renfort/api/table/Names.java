package renfort.api.table;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import renfort.api.setting.Table;

/** Numbers states or actions from 0, as they come. Cells with the same {@link Cells#key} are one. */
public final class Names {
    // As printf and savetxt write a number: 3.000000, 3.0e+00.
    private static final Pattern PADDED = Pattern.compile("-?\\d++\\.(\\d*000|\\d*+e[+-]\\d++)?");

    private final Map<String, Integer> bySpelling = new LinkedHashMap<>();
    private final Map<String, Integer> byKey = new HashMap<>();
    private final List<String> names = new ArrayList<>();
    private final boolean literal;

    public Names() {
        this(false);
    }

    private Names(boolean literal) {
        this.literal = literal;
    }

    /** Names that are one only if they are spelt alike. */
    public static Names literal() {
        return new Names(true);
    }

    /** A cell's number, which is the next one if it names something new. */
    public int add(String cell) {
        Integer known = bySpelling.get(cell);
        if (known != null) {
            return known;
        }
        int number = byKey.computeIfAbsent(key(cell), added -> names.size());
        bySpelling.put(cell, number);
        String shown = shown(cell);
        if (number == names.size()) {
            names.add(shown);
        } else if (shown.length() < names.get(number).length()) {
            names.set(number, shown);
        }
        return number;
    }

    public OptionalInt find(String cell) {
        Integer number = byKey.get(key(cell));
        return number == null ? OptionalInt.empty() : OptionalInt.of(number);
    }

    public int size() {
        return names.size();
    }

    /** The shortest spelling of one. */
    public String name(int number) {
        return names.get(number);
    }

    public List<String> list() {
        return List.copyOf(names);
    }

    /** Names the spellings that were taken for one thing, and those that look like slips but were kept apart. */
    public void noteSpellings(Warnings warnings) {
        Map<String, String> alike = new HashMap<>();
        List<String> slips = new ArrayList<>();
        for (String name : names) {
            String bare = Table.folded(name.endsWith(".") ? name.substring(0, name.length() - 1) : name);
            // Short names, such as Aa and aa, are often meant to differ by no more.
            String earlier = bare.length() < 3 ? null : alike.putIfAbsent(bare, name);
            if (earlier != null) {
                slips.add(earlier + " and " + name);
            }
        }
        warnings.name("These names differ only in letter case, accents or a last point, and were kept apart", slips);
        warnings.name(
                "These spellings were read as one name",
                bySpelling.entrySet().stream()
                        .filter(entry -> !shown(entry.getKey()).equals(names.get(entry.getValue())))
                        .map(entry -> entry.getKey() + " and " + names.get(entry.getValue()))
                        .toList());
    }

    private String key(String cell) {
        return literal ? cell : Cells.key(cell);
    }

    private String shown(String cell) {
        return !literal && PADDED.matcher(cell).matches() ? Cells.key(cell) : cell;
    }
}
