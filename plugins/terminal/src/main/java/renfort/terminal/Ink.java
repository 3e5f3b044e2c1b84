package renfort.terminal;

import renfort.api.scene.Cell;

/** Styles text with the 256 ANSI colours, which every colour terminal has, or leaves it plain. */
record Ink(boolean colour, boolean unicode) {
    private static final int BLACK = 16;
    private static final int WHITE = 231;

    String bold(String text) {
        return styled("1", text);
    }

    String faint(String text) {
        return styled("38;5;244", text);
    }

    String in(int rgb, String text) {
        return styled("38;5;" + nearest(rgb), text);
    }

    /** Black or white text, whichever reads better on this background. */
    String on(Cell cell, String text) {
        return styled("38;5;" + (cell.isLight() ? BLACK : WHITE) + ";48;5;" + nearest(cell.colour()), text);
    }

    /** Two rows of pixels as one line. Colours are sent only where they change, to spare a slow link. */
    String halfBlocks(int[] upper, int[] lower) {
        var line = new StringBuilder();
        String current = "";
        for (int x = 0; x < upper.length; x++) {
            String code = "\033[38;5;" + nearest(upper[x]) + ";48;5;" + nearest(lower[x]) + "m";
            line.append(code.equals(current) ? "" : code).append('▀');
            current = code;
        }
        return line + "\033[0m";
    }

    private String styled(String code, String text) {
        return colour ? "\033[" + code + "m" + text + "\033[0m" : text;
    }

    private static int nearest(int rgb) {
        int red = (rgb >> 16) & 0xff;
        int green = (rgb >> 8) & 0xff;
        int blue = rgb & 0xff;
        int lightest = Math.max(red, Math.max(green, blue));
        boolean grey = lightest - Math.min(red, Math.min(green, blue)) <= 20 && lightest >= 8 && lightest <= 238;
        return grey
                ? 232 + Math.max(0, (red + green + blue) / 3 - 3) / 10
                : 16 + 36 * level(red) + 6 * level(green) + level(blue);
    }

    /** The colour cube's levels are 0, 95, 135, 175, 215 and 255. */
    private static int level(int channel) {
        return channel < 48 ? 0 : Math.max(1, (channel - 35) / 40);
    }
}
