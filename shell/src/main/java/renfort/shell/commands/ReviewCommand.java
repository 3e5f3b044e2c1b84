package renfort.shell.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.api.setting.Parameter;
import renfort.engine.views.Language;
import renfort.shell.console.NumberText;
import renfort.shell.parsing.Usage;
import renfort.shell.printing.ReviewView;
import renfort.shell.session.DrawnFiles;
import renfort.shell.session.Invocation;
import renfort.shell.session.OutputFile;
import renfort.shell.session.Report;
import renfort.site.Review;
import renfort.site.TeamReport;

/** One table of a class's folders, for its teacher. */
final class ReviewCommand {
    private static final Parameter<Boolean> RUN_CODE = Parameter.flag(
            "run-code", false, "also reproduce runs of the teams' own plugins, which runs their code as you");
    private static final Parameter<Integer> PATIENCE = Parameter.integer(
            "patience", 2, 0, 86_400, "reproduce only the runs that took at most so many seconds to train");
    private static final Parameter<String> OUT =
            Parameter.text("out", "", "also write it as a page, in FILE.html, or as FILE.csv");
    private static final Parameter<String> TABLE = Parameter.text("table", "", "also write it as FILE.csv");
    private static final Parameter<Language> LANGUAGE = Parameter.choice("language", Language.EN, "that of the page");

    static final Command COMMAND = Command.of("review FOLDER...", ReviewCommand::run)
            .withSummary("Set the teams of a class side by side: results, tasks and shares")
            .withOperands(Usage.Any.FILE)
            .withManyOperands()
            .withOptions(OUT, TABLE, LANGUAGE, PATIENCE, RUN_CODE);

    private record Reviewed(List<TeamReport> teams) {}

    private ReviewCommand() {}

    /** An absolute path tells of the teacher's machine, so only its last two names are kept. */
    private static String shown(String name) {
        return name.replaceFirst("(?<=.)/+$", "").replaceFirst("^[/~].*/([^/]+/[^/]+)$", "$1");
    }

    private static Report run(Invocation call) {
        call.arguments().required("the teams' folders");
        if (!call.get(OUT).matches("(?i)|.*\\.(html?|csv)") || !call.get(TABLE).matches("(?i)|.*\\.csv")) {
            throw new InputException("out takes a file that ends in .html or .csv, and table one that ends in .csv");
        }
        List<String> files = Stream.of(call.get(OUT), call.get(TABLE))
                .filter(name -> !name.isEmpty())
                .toList();
        files.forEach(name -> OutputFile.claim(call, Invocation.path(name), DrawnFiles.of(call.runs())::has));
        if (call.get(RUN_CODE)) {
            call.warn("This runs the code that the teams wrote, with all your rights on this machine.");
        }
        var review = new Review(
                call.catalog(),
                LocalDateTime.now(ZoneId.systemDefault()),
                call.monitor(),
                new TeamReproducer(call.catalog(), call.interruption(), call.get(PATIENCE), call.get(RUN_CODE)));
        call.console().status("Reading " + NumberText.count(call.operands().size(), "folder") + "...");
        // A * also brings the files of an earlier review.
        List<TeamReport> teams = TeamReport.numbered(call.operands().stream()
                .distinct()
                .filter(name -> call.operands().size() == 1 || !Files.isRegularFile(Invocation.path(name)))
                .toList()
                .parallelStream()
                .map(name -> review.of(shown(name), Invocation.path(name)))
                .toList());
        var view = new ReviewView(teams);
        files.forEach(name -> call.write(
                name,
                (name.matches("(?i).*\\.csv")
                                ? view.csv().text()
                                : review.page(teams, call.get(LANGUAGE).name().toLowerCase(Locale.ROOT)))
                        .getBytes(UTF_8)));
        return Report.of(() -> new Reviewed(teams), () -> view.print(call.console()));
    }
}
