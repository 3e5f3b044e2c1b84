package renfort.engine.runs;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import renfort.engine.files.Folders;

/** A run as lists show it: the start of its record, which is quick to read, and its user's words. */
public record RunListing(String id, Head head, RunNotes notes) {
    /** The components of {@link RunRecord} that come before its seeds. */
    public record Head(
            int format,
            String date,
            boolean finished,
            String origin,
            String resumedFrom,
            Map<String, String> experiment,
            List<String> chosen,
            String fingerprint,
            String digest,
            Totals totals) {}

    static RunListing read(Path folder) {
        return new RunListing(Folders.name(folder), Run.read(folder, Head.class, Head::format), RunNotes.read(folder));
    }

    /** Whether it went from its start to its end as one training would, so that its fingerprint tells its result. */
    public boolean isStraight() {
        return head.finished && head.resumedFrom.isEmpty();
    }

    public RunCaption caption() {
        return new RunCaption(head.experiment, head.chosen);
    }
}
