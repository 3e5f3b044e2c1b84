package renfort.site.pages;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import renfort.api.scene.Chart;

/** A name in a legend, and its colour as CSS. */
record Swatch(String name, String colour) {
    /** Names in the order of their colours. */
    static List<Swatch> of(List<String> names) {
        return IntStream.range(0, names.size())
                .mapToObj(i -> new Swatch(names.get(i), colour(i)))
                .toList();
    }

    /** Grey for a negative index. */
    static String colour(int index) {
        return String.format(Locale.ROOT, "#%06x", index < 0 ? 0x9aa3ad : Chart.colour(index));
    }
}
