package renfort.jlink.engine;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import renfort.api.Provider;
import renfort.engine.Workbench;
import renfort.engine.catalog.Catalog;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Setting;
import renfort.engine.monitor.Monitor;
import renfort.engine.planning.Planner;
import renfort.engine.results.Budget;
import renfort.engine.results.PolicyScore;
import renfort.engine.results.SeedResult;
import renfort.engine.results.ValueTable;
import renfort.engine.runs.Run;
import renfort.engine.runs.RunStore;
import renfort.shell.language.Words;

/** The engine as a library, with the built-in plugins and a folder of its own. */
abstract class WithEngine {
    @TempDir
    Path folder;

    private Catalog catalog = Catalog.builtIn();

    void install(Provider... providers) {
        catalog = catalog.with(providers);
    }

    Workbench workbench() {
        return new Workbench(catalog, new RunStore(folder.resolve("runs")));
    }

    /** Settings as they are typed at the prompt. */
    static Draft draft(String settings) {
        return Draft.parse(Words.split(settings).toArray(String[]::new));
    }

    Run train(String settings) {
        return workbench().train(draft(settings), Monitor.silent());
    }

    Run resume(Run run, Long episodes, Long steps) {
        Budget more = episodes == null && steps == null ? null : new Budget(episodes, steps);
        return workbench().resume(run, more, List.of(), Monitor.silent());
    }

    boolean reproduces(Run run) {
        return workbench()
                .reproduce(workbench().runs().find(run.id()), Monitor.silent())
                .identical();
    }

    Workbench.Solved solve(String settings) {
        return workbench().solve(draft(settings), Planner.Method.VALUE_ITERATION, Monitor.silent());
    }

    PolicyScore evaluate(Run run, int episodes, String changes) {
        return workbench().evaluate(run, first(run), episodes, draft(changes).settings(), Monitor.silent());
    }

    static SeedResult first(Run run) {
        return run.record().seeds().get(0);
    }

    ValueTable table(Run run) {
        return workbench().table(run, first(run), Monitor.silent());
    }

    /** One action's learned value in each visited state. */
    double[] column(Run run, int action) {
        ValueTable table = table(run);
        return IntStream.range(0, table.size())
                .mapToDouble(row -> table.value(row, action))
                .toArray();
    }

    Path write(String name, String content) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            return Files.writeString(folder.resolve(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The settings of a gridworld whose rows are separated by slashes. */
    String grid(String rows) {
        return "env=gridworld " + Setting.quote("env.map=" + write("map.txt", rows.replace('/', '\n')));
    }
}
