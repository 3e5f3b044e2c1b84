package renfort.shell.commands;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import renfort.api.InputException;
import renfort.engine.experiment.Setting;
import renfort.engine.files.PartialFile;
import renfort.engine.runs.KeptSource;
import renfort.engine.runs.Run;
import renfort.shell.console.NumberText;
import renfort.shell.installation.Installation;
import renfort.shell.session.Invocation;
import renfort.shell.session.OutputFile;
import renfort.shell.session.Report;

/** Writes out the files that a run keeps of its user's plugins. It runs none of them. */
final class SourceExport {
    private record Exported(String run, Path path, List<KeptSource.Code> plugins) {}

    private SourceExport() {}

    static Report of(Invocation call, Run run, String name) {
        if (name.isEmpty()) {
            throw call.arguments().misuse("source needs a new folder to write in, as in out=old");
        }
        Path out = Invocation.path(name);
        KeptSource source;
        try {
            Path place = Installation.place(out);
            String[] inside = place.toFile().list();
            // An empty folder is replaced, which the one that we are in must not be.
            boolean isSpare = inside != null && inside.length == 0 && !place.equals(Installation.place(Path.of("")));
            if (Files.exists(place) && !isSpare) {
                throw new InputException(out + " already exists, and is left alone; choose a new folder");
            }
            Files.createDirectories(place.resolveSibling(""));
            PartialFile.clear(place.resolveSibling(""));
            source = KeptSource.export(run, place);
        } catch (IOException e) {
            throw OutputFile.failure(out, e);
        }
        source.plugins().stream()
                .filter(code -> !code.omitted().isEmpty())
                .forEach(
                        code -> call.warn(
                                "The run does not keep " + String.join(", ", code.omitted())
                                        + ": it keeps no file that is large, private or outside the plugin's folder, and none that holds that folder's path, as an executable built with -g does."));
        return Report.of(() -> new Exported(run.id(), out, source.plugins()), () -> {
            boolean loadable =
                    source.plugins().stream().noneMatch(code -> code.omitted().contains(code.main()));
            call.line("Wrote "
                    + NumberText.count(
                            source.plugins().stream()
                                    .mapToLong(code -> code.files().size())
                                    .sum(),
                            "file") + " in " + out
                    + "."
                    + (loadable
                            ? " They are code: read them if the run is not yours. To use them in place of today's:"
                            : ""));
            if (!loadable) {
                return;
            }
            call.console()
                    .list(List.of(call.typed("reproduce " + run.id()
                            + source.plugins().stream()
                                    .map(code -> " --plugins "
                                            + Setting.quote(source.place(code, out, code.main())
                                                    .toString()))
                                    .collect(Collectors.joining()))));
        });
    }
}
