package renfort.engine.views;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.Factor;
import renfort.api.kit.PlainText;
import renfort.api.setting.Range;
import renfort.api.vector.Actions;
import renfort.api.vector.Box;
import renfort.engine.results.TableLayout;
import renfort.engine.results.ValueTable;

/** A trained policy as one header of C99, which includes nothing and needs no library. */
public final class CHeader {
    private static final int NUMBERS_A_LINE = 12;

    private CHeader() {}

    /** For a table. {@code origin} names the run and the seed. */
    public static String ofTable(String origin, ValueTable table) {
        TableLayout layout = table.layout();
        List<String> notes = new ArrayList<>(
                List.of(origin, "", "int renfort_policy(int state) gives the index of the best action:"));
        notes.addAll(numbered(layout.actions()));
        notes.addAll(List.of(
                "", "A state is these values read like digits, as in (first * the second's size + second) * ...:"));
        for (Factor factor : layout.space().factors()) {
            notes.add("  " + factor.name() + ", from 0 to " + (factor.size() - 1)
                    + (factor.labels().isEmpty() ? "" : ": " + String.join(", ", factor.labels())));
        }
        notes.addAll(List.of(
                "",
                "Of several best actions it gives the first. In a state that training never met, it gives 0,",
                "legal or not; int renfort_knows(int state) tells those."));
        return header(notes, """
                /* The first entry stands for every state that is not listed. */
                static const int renfort_states[] = {%s
                };

                static const int renfort_actions[] = {%s
                };

                static inline int renfort_entry(int state) {
                    int low = 0, high = %s;
                    while (low < high) {
                        int middle = high - (high - low) / 2;
                        if (renfort_states[middle] <= state) low = middle;
                        else high = middle - 1;
                    }
                    return renfort_states[low] == state ? low : 0;
                }

                static inline int renfort_knows(int state) {
                    return renfort_entry(state) > 0;
                }

                static inline int renfort_policy(int state) {
                    return renfort_actions[renfort_entry(state)];
                }
                """.formatted(
                        array(IntStream.concat(
                                        IntStream.of(-1),
                                        IntStream.range(0, table.size()).map(table::state))
                                .boxed()),
                        array(IntStream.concat(
                                        IntStream.of(0),
                                        IntStream.range(0, table.size()).map(row -> firstBest(table, row)))
                                .boxed()),
                        table.size()));
    }

    private static int firstBest(ValueTable table, int row) {
        return IntStream.range(0, table.layout().actions().size())
                .filter(action -> table.value(row, action) == table.value(row))
                .findFirst()
                .orElseThrow();
    }

    /**
     * For a network.
     *
     * @param layout what the observations are, in words
     * @param outputs the C that defines {@code renfort_outputs}
     */
    public static String ofNetwork(
            String origin, Box observations, List<String> layout, Actions actions, String outputs) {
        List<String> notes = new ArrayList<>(
                List.of(origin, "", "void renfort_policy(const float *observation, float *action) plays it.", ""));
        notes.addAll(layout);
        notes.addAll(List.of("Give it as the world did in training: any scaling is done here.", ""));
        if (actions instanceof Actions.Named named) {
            notes.add("action[0] gets the index of the best action:");
            notes.addAll(numbered(named.names()));
            notes.add("Where some are illegal, call renfort_policy_among, with a 1 or a 0 for each.");
        } else {
            notes.add("The action's numbers come within the world's bounds.");
        }
        notes.addAll(List.of("", "It computes what Renfort does to the last bit, unless compiled with -ffast-math."));
        return header(notes, """
                #define RENFORT_OBSERVATION_SIZE %s
                #define RENFORT_ACTION_SIZE %s

                %s
                %s""".formatted(
                        observations.size(),
                        actions instanceof Actions.Real ? actions.size() : 1,
                        outputs,
                        actions instanceof Actions.Real real ? scaling(real.box()) : choosing(actions.size())));
    }

    private static String choosing(int actions) {
        return """
                static inline void renfort_policy_among(const float *observation, const int *legal, float *action) {
                    float scores[%1$s];
                    int i, best = -1;
                    renfort_outputs(observation, scores);
                    for (i = 0; i < %1$s; i++)
                        if ((!legal || legal[i]) && (best < 0 || scores[i] > scores[best])) best = i;
                    action[0] = (float) best;
                }

                static inline void renfort_policy(const float *observation, float *action) {
                    renfort_policy_among(observation, 0, action);
                }
                """.formatted(actions);
    }

    private static String scaling(Box box) {
        Function<ToDoubleFunction<Range>, String> ends = end -> array(
                IntStream.range(0, box.size()).mapToObj(i -> Double.toHexString(end.applyAsDouble(box.range(i)))));
        return """
                static const double renfort_least[] = {%s
                };

                static const double renfort_most[] = {%s
                };

                static inline void renfort_policy(const float *observation, float *action) {
                    float outputs[RENFORT_ACTION_SIZE];
                    int i;
                    renfort_outputs(observation, outputs);
                    for (i = 0; i < RENFORT_ACTION_SIZE; i++) {
                        double share = ((outputs[i] > 1 ? 1 : outputs[i] < -1 ? -1 : outputs[i]) + 1.0) / 2;
                        action[i] = (float) (renfort_least[i] + share * (renfort_most[i] - renfort_least[i]));
                    }
                }
                """.formatted(ends.apply(Range::min), ends.apply(Range::max));
    }

    private static List<String> numbered(List<String> names) {
        return IntStream.range(0, names.size())
                .mapToObj(index -> "  " + index + "  " + names.get(index))
                .toList();
    }

    private static String array(Stream<?> numbers) {
        var text = new StringBuilder();
        int written = 0;
        for (Iterator<?> each = numbers.iterator(); each.hasNext(); ) {
            text.append(written++ % NUMBERS_A_LINE == 0 ? "\n    " : " ")
                    .append(each.next())
                    .append(',');
        }
        return text.toString();
    }

    private static String header(List<String> notes, String code) {
        return notes.stream()
                        .map(note -> (" * " + commented(note)).stripTrailing())
                        .collect(Collectors.joining("\n", "/*\n", "\n */\n"))
                + "#ifndef RENFORT_POLICY_H\n#define RENFORT_POLICY_H\n\n" + code + "\n#endif\n";
    }

    /** Users' names must not end the comment, start another, join two lines or make a trigraph. */
    private static String commented(String text) {
        return PlainText.of(text)
                .replaceAll("[\\p{Cf}\\v\\\\]", " ")
                .replaceAll("(?<=\\*)(?=/)|(?<=/)(?=\\*)|(?<=\\?)(?=\\?)", " ");
    }
}
