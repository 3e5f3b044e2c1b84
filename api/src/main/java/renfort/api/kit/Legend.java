package renfort.api.kit;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.api.setting.Parameter;
import renfort.api.setting.Spelling;
import renfort.api.setting.Type;
import renfort.api.table.Cells;

/**
 * What the characters of a user's own map stand for, as in {@code env.legend=1:wall,0:floor}.
 *
 * @param kinds the world's symbol for each kind of cell
 * @param meanings the kind of each character or number that the user named
 */
public record Legend(Map<String, Character> kinds, Map<String, String> meanings) {
    /** For a world that offers no legend. */
    public static final Legend NONE = new Legend(Map.of(), Map.of());

    static final String SPACE = "space";

    /**
     * The {@code legend} parameter, for a world to declare.
     *
     * @param own the world's symbols and their kinds, as in {@code S:start,#:wall}
     */
    public static Parameter<Legend> parameter(String own) {
        Map<String, Character> kinds = new LinkedHashMap<>();
        Stream.of(own.split(",", -1)).forEach(item -> kinds.put(item.substring(2), item.charAt(0)));
        return new Parameter<>("legend", new LegendType(kinds), "none", "what other characters of the map stand for");
    }

    /** The world's symbol for a cell: by its spelling, else in the other letter case or as the same number. */
    Optional<Character> symbol(String cell) {
        return Stream.of(spelling(cell), cell.toUpperCase(Locale.ROOT), cell.toLowerCase(Locale.ROOT))
                .filter(meanings::containsKey)
                .findFirst()
                .map(meanings::get)
                .map(kinds::get);
    }

    /** A cell as a legend names it. */
    static String spelling(String cell) {
        return cell.isBlank() ? SPACE : Cells.key(cell.replace("\ufe0f", ""));
    }

    /** The items of the setting. */
    Stream<String> items() {
        return meanings.entrySet().stream().map(entry -> entry.getKey() + ":" + entry.getValue());
    }

    private record LegendType(Map<String, Character> kinds) implements Type<Legend> {
        @Override
        public Legend parse(String text) {
            Map<String, String> meanings = new LinkedHashMap<>();
            boolean none = text.isBlank() || text.equalsIgnoreCase("none");
            for (String item : none ? List.<String>of() : List.of(text.split(",", -1))) {
                int colon = item.lastIndexOf(':');
                if (colon < 1) {
                    throw new InputException("'" + item + "' is not CHARACTER:KIND, as in 1:wall,0:floor");
                }
                String cell = item.substring(0, colon).strip();
                String kind = item.substring(colon + 1).strip().toLowerCase(Locale.ROOT);
                if (!kinds.containsKey(kind)) {
                    throw Spelling.unknown("kind of cell", kind, kinds.keySet());
                } else if (meanings.put(spelling(cell), kind) != null) {
                    throw new InputException("'" + cell + "' is named twice");
                }
            }
            return new Legend(kinds, meanings);
        }

        @Override
        public String format(Legend legend) {
            return legend.meanings.isEmpty() ? "none" : legend.items().collect(Collectors.joining(","));
        }

        @Override
        public String description() {
            return "CHARACTER:KIND between commas, or none. Kinds are " + String.join(", ", kinds.keySet());
        }
    }
}
