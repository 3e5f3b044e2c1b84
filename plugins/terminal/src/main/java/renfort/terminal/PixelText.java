package renfort.terminal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import renfort.api.kit.PlainText;
import renfort.api.kit.Raster;
import renfort.api.scene.Mark;
import renfort.api.scene.Picture;

/** A picture as half blocks, two pixels to a character, or as shades of ASCII. Its text, too fine for that, comes under it. */
final class PixelText {
    private static final String SHADES = " .:-=+*#%@";

    private PixelText() {}

    static List<String> lines(Picture picture, int columns, int rows, Ink ink) {
        List<Picture.Layer> drawn =
                picture.layers().stream().map(PixelText::withoutText).toList();
        var raster = new Raster(
                new Picture("", picture.width(), picture.height(), picture.camera(), drawn, Optional.empty()),
                Math.min(Math.max(1, columns - 1) / picture.width(), 2 * rows / picture.height()));
        int[] pixels = raster.pixels();
        int backdrop = brightness(pixels[0]);
        List<String> lines = new ArrayList<>();
        for (int y = 0; y + 1 < raster.height(); y += 2) {
            int[] upper = Arrays.copyOfRange(pixels, y * raster.width(), (y + 1) * raster.width());
            int[] lower = Arrays.copyOfRange(pixels, (y + 1) * raster.width(), (y + 2) * raster.width());
            lines.add(ink.colour() && ink.unicode() ? ink.halfBlocks(upper, lower) : shades(upper, lower, backdrop));
        }
        String words = picture.layers().stream()
                .flatMap(layer -> layer.marks().stream())
                .flatMap(mark -> mark instanceof Mark.Text text ? Stream.of(text.text()) : Stream.empty())
                .collect(Collectors.joining("  "));
        if (!words.isBlank()) {
            lines.add(PlainText.of(words));
        }
        return lines;
    }

    private static Picture.Layer withoutText(Picture.Layer layer) {
        Stream<Mark> marks = layer.marks().stream().filter(mark -> !(mark instanceof Mark.Text));
        return new Picture.Layer(layer.opacity(), layer.parallax(), marks.toList());
    }

    private static String shades(int[] upper, int[] lower, int backdrop) {
        var line = new StringBuilder();
        for (int x = 0; x < upper.length; x++) {
            int contrast = Math.abs((brightness(upper[x]) + brightness(lower[x])) / 2 - backdrop);
            line.append(SHADES.charAt(Math.min(SHADES.length() - 1, contrast / 18)));
        }
        return line.toString().stripTrailing();
    }

    private static int brightness(int rgb) {
        return (((rgb >> 16) & 0xff) + 2 * ((rgb >> 8) & 0xff) + (rgb & 0xff)) / 4;
    }
}
