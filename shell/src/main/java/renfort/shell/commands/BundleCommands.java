package renfort.shell.commands;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.ExperimentFile;
import renfort.engine.experiment.Setting;
import renfort.engine.experiment.ValueList;
import renfort.engine.files.Folders;
import renfort.engine.files.PartialFile;
import renfort.engine.files.TextFiles;
import renfort.shell.console.NumberText;
import renfort.shell.installation.Bundle;
import renfort.shell.installation.RuntimeImage;
import renfort.shell.parsing.Usage;
import renfort.shell.session.Invocation;
import renfort.shell.session.OutputFile;
import renfort.shell.session.Report;

/** The commands that pass files from a teacher to a class. */
final class BundleCommands {
    private static final Pattern ARCHIVE = Pattern.compile("([^.].*)\\.(tar\\.gz|tgz)");

    static final List<Command> COMMANDS = List.of(
            Command.of("examples", BundleCommands::examples)
                    .withSummary("Copy the shipped experiments into this folder"),
            Command.of("bundle FILE.tar.gz [PATH...]", BundleCommands::bundle)
                    .withSummary("Pack the runtime with only the plugins and experiments named")
                    .withOperands(Usage.Any.FILE)
                    .withManyOperands());

    private record Copied(List<String> copied, List<String> kept) {}

    private record Bundled(Path path, long bytes, String platform, List<String> contents) {}

    private BundleCommands() {}

    private static Report examples(Invocation call) {
        Path shipped = RuntimeImage.require("examples").examples();
        List<String> copied = new ArrayList<>();
        List<String> kept = new ArrayList<>();
        try {
            for (Path file : Files.exists(shipped) ? Folders.files(shipped) : List.<Path>of()) {
                Path copy = shipped.relativize(file);
                if (!Files.exists(copy)) {
                    PartialFile.clear(copy.resolveSibling(""));
                    copy(file, copy);
                }
                (Files.isRegularFile(copy) && Files.mismatch(file, copy) < 0 ? copied : kept).add(copy.toString());
            }
        } catch (IOException e) {
            throw TextFiles.failure("cannot write in this folder", e);
        }
        return Report.of(() -> new Copied(copied, kept), () -> {
            call.console().list(copied);
            kept.forEach(name -> call.note("Kept your own " + name + ", which differs from the example."));
            call.note(Stream.concat(copied.stream(), kept.stream())
                    .filter(BundleCommands::isTrainable)
                    .findFirst()
                    .map(name -> "Try: " + call.typed("train " + Setting.quote(name)))
                    .orElse("This runtime ships no experiments."));
        });
    }

    /** A failure leaves no empty folder behind. */
    private static void copy(Path file, Path copy) throws IOException {
        Path folder = copy.resolveSibling("");
        boolean isNew = !Files.exists(folder);
        try {
            Folders.create(copy, Files.readAllBytes(file));
        } catch (IOException e) {
            if (isNew) {
                Folders.delete(folder);
            }
            throw e;
        }
    }

    private static boolean isTrainable(String name) {
        try {
            Draft draft = ExperimentFile.read(Path.of(name));
            return draft.get(Slot.ENVIRONMENT.key()).isPresent()
                    && draft.settings().stream().noneMatch(setting -> ValueList.isList(setting.value()));
        } catch (InputException e) {
            return false;
        }
    }

    private static Report bundle(Invocation call) {
        Path file = Invocation.path(call.arguments().required("the archive's name"));
        Matcher name = ARCHIVE.matcher(Folders.name(file));
        if (!name.matches()) {
            throw call.arguments().misuse("needs the archive's name first, ending in .tar.gz");
        }
        RuntimeImage image = RuntimeImage.require("bundle");
        Path destination = OutputFile.claim(call, file, Bundle::isBundle);
        try (PartialFile scratch = PartialFile.beside(file)) {
            var bundle = new Bundle(
                    call.session().installation(), call.catalog(), image, Files.createDirectory(scratch.path()));
            bundle.add(call.operands().stream().skip(1).map(Invocation::path).toList());
            if (!bundle.leftOut().isEmpty()) {
                call.note("Left out, unless an experiment reads from there: " + String.join(", ", bundle.leftOut()));
            }
            call.console().status("Packing...");
            bundle.write(destination, name.group(1));
            long bytes = Files.size(file);
            String platform = image.platform();
            List<String> contents = bundle.contents();
            return Report.of(() -> new Bundled(file, bytes, platform, contents), () -> {
                call.heading("Wrote " + file + " (" + NumberText.compact((double) bytes) + "B)");
                call.console().list(List.of("bin/renfort, its runtime and the built-in plugins"));
                call.console().list(contents);
                call.line("It runs on " + platform + ". No Java is needed.");
            });
        } catch (IOException e) {
            throw TextFiles.failure("cannot write " + file, e);
        }
    }
}
