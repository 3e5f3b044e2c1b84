package renfort.engine.runs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.UnaryOperator;
import renfort.api.setting.Document;
import renfort.engine.files.Json;
import renfort.engine.files.JsonDocuments;
import renfort.engine.files.TextFiles;

/** What a user says of a run, each empty until given. It is a file of its own, so that the record never changes. */
public record RunNotes(String name, String note) {
    static final String FILE = "notes.json";
    public static final RunNotes NONE = new RunNotes("", "");

    static RunNotes read(Path folder) {
        Path file = folder.resolve(FILE);
        // Unlike Files.exists, this throws nothing inside for the many runs without notes.
        if (!file.toFile().exists()) {
            return NONE;
        }
        Map<String, Document.Node> members = JsonDocuments.read(file).root().members("a run's notes");
        UnaryOperator<String> text =
                key -> members.containsKey(key) ? members.get(key).text(key) : "";
        return new RunNotes(text.apply("name"), text.apply("note"));
    }

    void write(RunStore store, Path folder) {
        try {
            store.write(folder.resolve(FILE), Json.write(this).getBytes(UTF_8));
        } catch (IOException e) {
            throw TextFiles.failure("cannot write " + folder.resolve(FILE), e);
        }
    }
}
