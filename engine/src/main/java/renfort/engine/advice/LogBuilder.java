package renfort.engine.advice;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import renfort.api.setting.Table;
import renfort.api.table.Names;
import renfort.api.table.Warnings;

/** Gathers the steps of a log, however its file lays them out. */
final class LogBuilder {
    private final Table table;
    private final Warnings warnings;
    private final Names perceptions = new Names();
    private final Names actions = new Names();
    private final Map<String, String> spellings = new HashMap<>();
    private final List<ExperienceLog.Step> steps = new ArrayList<>();
    private final BitSet left = new BitSet();

    LogBuilder(Table table, Warnings warnings) {
        this.table = table;
        this.warnings = warnings;
    }

    int perception(Table.Line line, int column) {
        return number(perceptions, "perception", line, column);
    }

    int action(Table.Line line, int column) {
        return number(actions, "action", line, column);
    }

    /** @param next a perception, or {@link ExperienceLog#END} */
    void add(int perception, int action, double reward, int next) {
        steps.add(new ExperienceLog.Step(perception, action, reward, next));
        left.set(perception);
    }

    boolean isLeft(int perception) {
        return left.get(perception);
    }

    ExperienceLog build(int episodes) {
        if (steps.isEmpty()) {
            throw table.error("it holds no whole step. " + String.join(" ", warnings.list()));
        }
        perceptions.noteSpellings(warnings);
        actions.noteSpellings(warnings);
        warnings.name(
                "These states are never left, so they were taken for endings",
                steps.stream()
                        .mapToInt(ExperienceLog.Step::next)
                        .filter(next -> next != ExperienceLog.END && !left.get(next))
                        .distinct()
                        .mapToObj(perceptions::name)
                        .toList());
        int[] kept = new int[perceptions.size()];
        int[] live = left.stream().toArray();
        IntStream.range(0, live.length).forEach(i -> kept[live[i]] = i);
        steps.replaceAll(step -> new ExperienceLog.Step(
                kept[step.perception()],
                step.action(),
                step.reward(),
                step.next() != ExperienceLog.END && left.get(step.next()) ? kept[step.next()] : ExperienceLog.END));
        return new ExperienceLog(
                left.stream().mapToObj(perceptions::name).toList(), actions.list(), steps, episodes, warnings.list());
    }

    /** A slip of case would otherwise split one name's samples in two. */
    private int number(Names names, String kind, Table.Line line, int column) {
        int known = names.size();
        String name = table.text(line, column);
        int number = names.add(name);
        String earlier = number < known ? null : spellings.putIfAbsent(kind + " " + Table.folded(name), name);
        if (earlier != null) {
            throw table.error(
                    line.number(),
                    column + 1,
                    "the " + kind + " '" + name + "' is also spelt '" + earlier
                            + "'; spell them alike, or further apart");
        }
        return number;
    }
}
