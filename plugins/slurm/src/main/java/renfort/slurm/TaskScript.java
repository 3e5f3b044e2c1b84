package renfort.slurm;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The shell script that each task of an array runs. */
final class TaskScript {
    private static final Pattern SIZE = Pattern.compile("(\\d{1,9})([KMGT]?)B?");

    /**
     * Left to itself, Java takes a quarter of the memory that it sees, which may be the task's or the whole node's. The
     * variable serves the runtime and the jar alike, and RENFORT_OPTS wins over it.
     */
    private static final String TEXT = """
            #!/bin/sh
            megabytes=%s
            if [ "$megabytes" -gt 0 ]; then
                export JDK_JAVA_OPTIONS="${JDK_JAVA_OPTIONS-} -Xmx$((megabytes * 3 / 4))m"
            fi
            exec %s "part=$SLURM_ARRAY_TASK_ID" parts=%s threads=%s
            """;

    private TaskScript() {}

    /** @param memory as sbatch's {@code --mem} takes it; empty for the cluster's default */
    static String of(List<String> command, int tasks, int cpus, String memory) {
        Stream<String> quoted = command.stream().map(word -> "'" + word.replace("'", "'\\''") + "'");
        return TEXT.formatted(megabytes(memory, cpus), quoted.collect(Collectors.joining(" ")), tasks, cpus);
    }

    /** What was asked for, or else what Slurm tells the task that it has. */
    private static String megabytes(String memory, int cpus) {
        Matcher size = SIZE.matcher(memory.toUpperCase(Locale.ROOT));
        if (!size.matches()) {
            return "${SLURM_MEM_PER_NODE:-$((${SLURM_MEM_PER_CPU:-0} * " + cpus + "))}";
        }
        int unit = "KMGT".indexOf(size.group(2).isEmpty() ? "M" : size.group(2));
        return Long.toString((Long.parseLong(size.group(1)) << (10 * unit)) / 1024);
    }
}
