package renfort.api.table;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import renfort.api.setting.Table;

/** What a reader left out of a table or had to assume, as a few sentences however long the table is. */
public final class Warnings {

    private static final int MOST_NAMED = 20;
    private static final int LONGEST_NAME = 60;

    private final Set<String> sentences = new LinkedHashSet<>();
    private final Map<String, Set<Integer>> skipped = new LinkedHashMap<>();

    public void add(String sentence) {
        sentences.add(sentence);
    }

    public void addAll(Warnings others) {
        sentences.addAll(others.sentences);
        others.skipped.forEach((cause, lines) -> lines.forEach(line -> skip(line, cause)));
    }

    /** Adds "SUBJECT: 'a', 'b'.", unless there is nothing to name. */
    public void name(String subject, Collection<String> names) {
        if (!names.isEmpty()) {
            add(subject + ": " + quoted(names) + ".");
        }
    }

    /** Notes the headings of columns that were not used. */
    public void unused(Collection<String> headings) {
        name(headings.size() == 1 ? "This column was not used" : "These columns were not used", headings);
    }

    /** Notes a line that was not used. Those that have the same cause share a sentence. */
    public void skip(int line, String cause) {
        skipped.computeIfAbsent(cause, added -> new TreeSet<>()).add(line);
    }

    /** Notes a line that is no row of the table. */
    public void skipNote(Table.Line line) {
        skip(line.number(), "a title or a note");
    }

    public List<String> list() {
        List<String> all = new ArrayList<>();
        skipped.forEach((cause, lines) -> all.add((lines.size() == 1 ? "Skipped line " : "Skipped lines ")
                + some(lines.stream().map(String::valueOf), lines.size()) + ": " + cause + "."));
        all.addAll(sentences);
        return all;
    }

    /** Each sentence, after the setting that named the table. */
    public List<String> about(String setting) {
        return list().stream().map(sentence -> setting + ": " + sentence).toList();
    }

    /** The first names between quotes, and how many more there are. */
    public static String quoted(Collection<String> names) {
        return some(
                names.stream()
                        .map(name -> name.length() > LONGEST_NAME ? name.substring(0, LONGEST_NAME) + "..." : name)
                        .map(name -> "'" + name + "'"),
                names.size());
    }

    private static String some(Stream<String> items, int count) {
        return items.limit(MOST_NAMED).collect(Collectors.joining(", "))
                + (count > MOST_NAMED ? " and " + (count - MOST_NAMED) + " more" : "");
    }
}
