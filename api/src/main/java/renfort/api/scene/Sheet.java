package renfort.api.scene;

import java.util.List;

/** Rows of text in columns. The first row names them. */
public record Sheet(String title, List<List<String>> rows) implements Scene {
    public Sheet {
        rows = rows.stream().map(List::copyOf).toList();
    }
}
