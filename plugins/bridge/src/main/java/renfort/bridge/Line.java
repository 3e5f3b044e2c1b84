package renfort.bridge;

import java.util.List;
import renfort.api.InputException;
import renfort.api.program.ProgramFailure;

/** A line of the protocol's text: a keyword, then the rest. */
record Line(String keyword, String rest) {
    static List<Line> allOf(String text) {
        return text.lines()
                .filter(line -> !line.isBlank())
                .map(line -> line.strip().split("\\s+", 2))
                .map(parts -> new Line(parts[0], parts.length == 1 ? "" : parts[1]))
                .toList();
    }

    List<String> words() {
        return rest.isEmpty() ? List.of() : List.of(rest.split("\\s+", -1));
    }

    /** Does something with it, and names it in any complaint. */
    void read(Runnable reading) {
        try {
            reading.run();
        } catch (InputException | IllegalArgumentException e) {
            String shown = (keyword + " " + rest).strip();
            throw new ProgramFailure("it declares '" + (shown.length() > 80 ? shown.substring(0, 80) + "..." : shown)
                    + "': " + e.getMessage());
        }
    }
}
