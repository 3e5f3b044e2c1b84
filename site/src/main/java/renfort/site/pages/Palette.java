package renfort.site.pages;

import java.util.Locale;
import renfort.api.scene.Chart;

/** The colours of members and of curves, as CSS. */
final class Palette {
    private Palette() {}

    /** Grey for a negative index. */
    static String of(int index) {
        return String.format(Locale.ROOT, "#%06x", index < 0 ? 0x9aa3ad : Chart.colour(index));
    }
}
