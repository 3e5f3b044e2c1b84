package renfort.slurm;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import renfort.api.InputException;

/**
 * Runs Slurm's commands.
 *
 * @param prefix what goes before a command's name; empty to find it on the PATH
 * @param variables added to this process's environment
 */
record SlurmPrograms(String prefix, Map<String, String> variables) {
    /** How a command ended. */
    record Result(String command, int status, String output, String errors) {
        String failure() {
            return command + " failed: " + (errors.isBlank() ? "it ended with status " + status : errors);
        }
    }

    /** The clusters that sbatch is told to choose from by the environment; empty for the local one. */
    String clusters() {
        Map<String, String> environment = builder().environment();
        return environment.getOrDefault("SLURM_CLUSTERS", environment.getOrDefault("SBATCH_CLUSTERS", ""));
    }

    /** Runs a command on the cluster that the user's environment chooses. */
    Result run(String command, List<String> arguments) {
        return run(builder(), command, arguments);
    }

    /** @param clusters whom to ask, whatever the environment says; empty for the local one */
    Result ask(String clusters, String command, String... arguments) {
        ProcessBuilder builder = builder();
        builder.environment().remove("SLURM_CLUSTERS");
        List<String> words = new ArrayList<>(clusters.isEmpty() ? List.of() : List.of("--clusters=" + clusters));
        words.addAll(List.of(arguments));
        return run(builder, command, words);
    }

    private Result run(ProcessBuilder builder, String command, List<String> arguments) {
        builder.command().add(prefix + command);
        builder.command().addAll(arguments);
        Process process;
        try {
            process = builder.start();
            process.getOutputStream().close();
        } catch (IOException e) {
            throw new InputException(
                    "launcher=slurm needs Slurm's '" + command
                            + "' on the PATH; run the sweep on the cluster's login node",
                    e);
        }
        CompletableFuture<String> errors = CompletableFuture.supplyAsync(
                () -> process.errorReader().lines().collect(Collectors.joining(" ")));
        String output = process.inputReader().lines().collect(Collectors.joining("\n"));
        return new Result(command, process.onExit().join().exitValue(), output, errors.join());
    }

    private ProcessBuilder builder() {
        var builder = new ProcessBuilder();
        builder.environment().putAll(variables);
        // These would filter what squeue lists, or make sbatch wait.
        builder.environment().keySet().removeIf(name -> name.startsWith("SQUEUE_") || name.equals("SBATCH_WAIT"));
        return builder;
    }
}
