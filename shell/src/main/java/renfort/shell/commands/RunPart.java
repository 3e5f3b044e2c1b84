package renfort.shell.commands;

import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.Stream;
import renfort.api.setting.Parameter;
import renfort.api.setting.Spelling;
import renfort.engine.catalog.CountType;
import renfort.engine.results.SeedResult;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunStore;
import renfort.shell.session.Invocation;

/**
 * The run that a command names, and a part of it.
 *
 * @param part empty if none was named
 */
record RunPart(Run run, String part) {
    static final Parameter<OptionalLong> SEED = CountType.parameter(
            "seed", "default", "default", 0, "which seed; by default the first table, or all curves");

    /** The run and the part may come in either order, and either may be left out. */
    static RunPart of(Invocation call, List<String> parts) {
        String reference = RunStore.LAST;
        String part = "";
        // A run may have the name of a part that is newer than it is.
        boolean namesRun = call.operands().size() == 2
                && parts.containsAll(call.operands())
                && !call.runs().matching(call.operands().get(0)).isEmpty();
        for (String operand : call.operands()) {
            String word = operand.toLowerCase(Locale.ROOT);
            if (parts.contains(word) && !(namesRun && reference.equals(RunStore.LAST))) {
                part = word;
            } else if (RunStore.isPath(operand)) {
                reference = operand;
            } else if (word.matches("\\d.*|last") || !call.runs().matching(word).isEmpty()) {
                reference = word;
            } else {
                throw Spelling.unknown(
                        "run or view",
                        operand,
                        Stream.of(parts, List.of(RunStore.LAST), call.runs().names())
                                .flatMap(List::stream)
                                .toList());
            }
        }
        return new RunPart(call.runs().find(reference), part);
    }

    /** The seed that was asked for, or all. */
    List<SeedResult> seeds(Invocation call) {
        OptionalLong wanted = call.get(SEED);
        return wanted.isEmpty()
                ? run.startedSeeds()
                : Stream.of(run.seed(wanted)).filter(SeedResult::started).toList();
    }
}
