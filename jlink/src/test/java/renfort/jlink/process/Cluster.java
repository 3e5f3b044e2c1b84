package renfort.jlink.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A Slurm of one node, run from a folder of its own, that listens on loopback alone. */
final class Cluster implements AutoCloseable {
    private static final List<String> PROGRAMS =
            List.of("munged", "slurmctld", "slurmd", "sbatch", "squeue", "scontrol", "scancel", "sinfo");

    final Path configuration;
    private final Path folder;
    private final List<Process> daemons = new ArrayList<>();

    Cluster(Path folder) {
        this.folder = folder;
        configuration = folder.resolve("slurm.conf");
    }

    static boolean isInstalled() {
        return PROGRAMS.stream().allMatch(program -> find(program).isPresent());
    }

    private static Optional<Path> find(String program) {
        return Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":", -1))
                .map(place -> Path.of(place, program))
                .filter(Files::isExecutable)
                .findFirst();
    }

    void start(int maxArraySize) throws Exception {
        byte[] key = new byte[128];
        new SecureRandom().nextBytes(key);
        Files.setPosixFilePermissions(
                Files.write(folder.resolve("key"), key), PosixFilePermissions.fromString("rw-------"));
        String host = output(new ProcessBuilder("uname", "-n")).strip().split("\\.", 2)[0];
        try (var one = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                var other = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Files.writeString(configuration, """
                    ClusterName=test
                    SlurmctldHost=%1$s(127.0.0.1)
                    SlurmctldPort=%2$d
                    SlurmdPort=%3$d
                    CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
                    SlurmUser=%4$s
                    SlurmdUser=%4$s
                    AuthInfo=socket=%5$s/munge.socket
                    StateSaveLocation=%5$s/state
                    SlurmdSpoolDir=%5$s/spool
                    SlurmctldPidFile=%5$s/slurmctld.pid
                    SlurmdPidFile=%5$s/slurmd.pid
                    ProctrackType=proctrack/linuxproc
                    TaskPlugin=task/none
                    MpiDefault=none
                    SelectType=select/cons_tres
                    SelectTypeParameters=CR_CPU
                    SlurmdParameters=config_overrides
                    SchedulerParameters=batch_sched_delay=0,sched_interval=1
                    MaxArraySize=%6$d
                    NodeName=%1$s NodeAddr=127.0.0.1 CPUs=2
                    PartitionName=usual Nodes=ALL Default=YES
                    PartitionName=other Nodes=ALL
                    """.formatted(
                            host,
                            one.getLocalPort(),
                            other.getLocalPort(),
                            System.getProperty("user.name"),
                            folder,
                            maxArraySize));
        }
        Files.createDirectories(folder.resolve("state"));
        Files.createDirectories(folder.resolve("spool"));
        daemon(
                "munged",
                "--foreground",
                "--force",
                "--key-file=" + folder.resolve("key"),
                "--socket=" + folder.resolve("munge.socket"),
                "--pid-file=" + folder.resolve("munged.pid"),
                "--seed-file=" + folder.resolve("seed"));
        Renfort.until(() -> Files.exists(folder.resolve("munge.socket")), this::logs);
        daemon("slurmctld", "-D");
        daemon("slurmd", "-D", "-N", host);
        Renfort.until(() -> ask("sinfo", "--noheader", "--format=%T").strip().equals("idle"), this::logs);
    }

    /** What one of Slurm's commands prints. */
    String ask(String... words) throws IOException {
        return output(command(words));
    }

    private static String output(ProcessBuilder command) throws IOException {
        return new String(
                command.redirectErrorStream(true).start().getInputStream().readAllBytes(), UTF_8);
    }

    private void daemon(String... words) throws IOException {
        daemons.add(
                0,
                command(words)
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.appendTo(
                                folder.resolve("log").toFile()))
                        .start());
    }

    private ProcessBuilder command(String... words) {
        var builder = new ProcessBuilder(words).directory(folder.toFile());
        builder.command().set(0, find(words[0]).orElseThrow().toString());
        builder.environment().put("SLURM_CONF", configuration.toString());
        return builder;
    }

    private String logs() throws IOException {
        return Files.readString(folder.resolve("log"));
    }

    @Override
    public void close() throws IOException {
        if (daemons.size() == 3) {
            ask("scancel", "--me");
        }
        for (Process daemon : daemons) {
            daemon.destroy();
            daemon.onExit()
                    .completeOnTimeout(daemon, 20, TimeUnit.SECONDS)
                    .join()
                    .destroyForcibly();
        }
    }
}
