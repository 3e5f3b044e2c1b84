package renfort.bridge;

import java.util.ArrayList;
import java.util.List;
import renfort.api.InputException;
import renfort.api.program.ProgramFailure;
import renfort.api.setting.Numbers;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;

/**
 * What a program says first: its worlds.
 *
 * @param reusable whether a process that has closed one world may open another
 */
record Listing(List<Entry> worlds, boolean reusable) {
    static final String VERSION = "1";

    record Entry(String id, String summary, List<Parameter<?>> parameters) {}

    static Listing parse(String text) {
        List<Line> lines = Line.allOf(text);
        if (lines.isEmpty() || !lines.get(0).keyword().equals("renfort")) {
            throw Reply.broken("its first line must be 'renfort " + VERSION + "'");
        } else if (!lines.get(0).rest().equals(VERSION)) {
            throw new ProgramFailure("it speaks version " + lines.get(0).rest()
                    + " of the protocol, and this Renfort speaks version " + VERSION);
        }
        List<Entry> worlds = new ArrayList<>();
        for (Line line : lines.subList(1, lines.size())) {
            line.read(() -> add(line, worlds));
        }
        return new Listing(worlds, lines.contains(new Line("reusable", "")));
    }

    private static void add(Line line, List<Entry> worlds) {
        if (line.keyword().equals("world")) {
            worlds.add(new Entry(line.rest(), "A world of your own", new ArrayList<>()));
        } else if (line.keyword().matches("summary|parameter") && !worlds.isEmpty()) {
            Entry last = worlds.get(worlds.size() - 1);
            if (line.keyword().equals("parameter")) {
                last.parameters.add(parameter(line.rest().split("\t", 4)));
            } else if (!line.rest().isEmpty()) {
                worlds.set(worlds.size() - 1, new Entry(last.id, line.rest(), last.parameters));
            }
        } else if (!line.keyword().equals("reusable")) {
            throw new InputException(
                    "a listing has 'world' lines, each followed by its 'summary' and 'parameter' lines");
        }
    }

    private static Parameter<?> parameter(String[] fields) {
        if (fields.length < 2) {
            throw new InputException("a parameter is a name, a type, a default and a line of help, with tabs between");
        }
        String name = fields[0];
        String byDefault = fields.length > 2 ? fields[2] : "";
        String help = fields.length > 3 ? fields[3] : "";
        return switch (fields[1]) {
            case "number" -> Parameter.number(name, Numbers.parse(byDefault), Range.ANY, help);
            case "integer" ->
                Parameter.integer(
                        name,
                        (int) Numbers.parseWhole(byDefault, Integer.MIN_VALUE, Integer.MAX_VALUE),
                        Integer.MIN_VALUE,
                        Integer.MAX_VALUE,
                        help);
            case "flag" -> Parameter.flag(name, Boolean.parseBoolean(byDefault), help);
            case "text" -> new Parameter<>(name, new PlainValue(byDefault), byDefault, help);
            default -> throw new InputException("a parameter's type is number, integer, flag or text");
        };
    }
}
