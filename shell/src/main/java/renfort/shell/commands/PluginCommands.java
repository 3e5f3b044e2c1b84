package renfort.shell.commands;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.api.setting.Parameter;
import renfort.api.setting.Spelling;
import renfort.api.vector.BatchLearnerProvider;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Defaults;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.catalog.PluginFile;
import renfort.engine.catalog.Slot;
import renfort.engine.checks.Finding;
import renfort.engine.checks.PluginCheck;
import renfort.engine.experiment.RunSettings;
import renfort.engine.experiment.Setting;
import renfort.engine.files.Folders;
import renfort.engine.files.PartialFile;
import renfort.engine.files.TextFiles;
import renfort.engine.loading.PluginFiles;
import renfort.shell.console.Console;
import renfort.shell.console.NumberText;
import renfort.shell.installation.AddedPlugins;
import renfort.shell.installation.Installation;
import renfort.shell.installation.PluginScaffold;
import renfort.shell.installation.RuntimeImage;
import renfort.shell.parsing.Usage;
import renfort.shell.parsing.Words;
import renfort.shell.session.ExitStatus;
import renfort.shell.session.Invocation;
import renfort.shell.session.Report;

/** The commands for people who write plugins. */
final class PluginCommands {
    private static final Parameter<Boolean> MAVEN =
            Parameter.flag("maven", false, "as --maven: write a Maven project with a test instead of one file");
    private static final Parameter<Boolean> C =
            Parameter.flag("c", false, "as --c: write an environment in C, and renfort.h");
    private static final Parameter<Boolean> PYTHON =
            Parameter.flag("python", false, "as --python: write an environment as a Gymnasium class");
    private static final int MOST_FILES_LISTED = 12;
    private static final List<String> KINDS = List.copyOf(PluginScaffold.TEMPLATES.keySet());

    static final List<Command> COMMANDS = List.of(
            Command.of("plugin new KIND ID [--maven|--c|--python]", PluginCommands::create)
                    .withSummary("Write a working plugin to start from")
                    .withOperands(new Usage.OneOf(KINDS), new Usage.OneOf(List.of()))
                    .withOptions(MAVEN, C, PYTHON),
            Command.of("plugin check [PATH|ID] [SETTING...]", PluginCommands::check)
                    .withSummary("Test a plugin against the contract, or all of them")
                    .withOperands(Usage.Any.FILE, Usage.Any.PLUGIN)
                    .withSettings(key -> key.equals(RunSettings.STEPS.name())
                            || ((Slot.owning(key).isPresent() || Slot.isOfWrappers(key)) && key.contains("."))),
            Command.of("plugin add PATH", PluginCommands::add)
                    .withSummary("Load a plugin from where it lies, from now on")
                    .withOperands(Usage.Any.FILE)
                    .withManyOperands(),
            Command.of("plugin remove PATH|ID", PluginCommands::remove)
                    .withSummary("Stop loading a plugin that was added; its files stay")
                    .withOperands(Usage.Any.PLUGIN, Usage.Any.FILE),
            Command.of("plugin reload", PluginCommands::reload)
                    .withSummary("Load every plugin afresh; edits are picked up even without this")
                    .withManyOperands());

    private record Checked(boolean passed, List<CheckedPlugin> plugins) {}

    private record CheckedPlugin(String id, Kind kind, List<Finding> checks) {}

    private record Added(Path path, List<String> ids) {}

    private PluginCommands() {}

    private static Report create(Invocation call) {
        List<String> operands = call.operands();
        if (operands.size() < 2) {
            throw call.arguments().misuse("needs a kind (" + String.join(", ", KINDS) + ") and an id");
        }
        String word = operands.get(0).toLowerCase(Locale.ROOT);
        String template = word.equals(Slot.ENVIRONMENT.key()) ? Kind.ENVIRONMENT.toString() : word;
        if (!KINDS.contains(template)) {
            throw Spelling.unknown("kind", operands.get(0), KINDS);
        }
        var scaffold = new PluginScaffold(template, operands.get(1));
        Kind kind = scaffold.kind();
        if (call.session().installation().builtIn().of(kind).stream()
                .anyMatch(plugin -> plugin.id().equals(scaffold.id()))) {
            throw new InputException("'" + scaffold.id() + "' is a built-in " + kind
                    + "; choose another id, such as my-" + scaffold.id());
        }
        boolean maven = call.get(MAVEN);
        if (Stream.of(MAVEN, C, PYTHON).filter(call::get).count() > 1) {
            throw call.arguments().misuse("takes one of --maven, --c and --python");
        } else if ((call.get(C) || call.get(PYTHON)) && kind != Kind.ENVIRONMENT) {
            throw call.arguments().misuse("writes only an environment in C or Python; a " + kind + " is in Java");
        }
        Path made;
        try {
            Map<Path, byte[]> files = maven
                    ? scaffold.mavenProject(RuntimeImage.require("plugin new --maven"))
                    : call.get(C) ? scaffold.inC() : call.get(PYTHON) ? scaffold.inPython() : scaffold.oneFile();
            made = files.keySet().iterator().next().getName(0);
            if (Files.exists(made)) {
                throw new InputException(made + " already exists, and is left alone; choose another id");
            }
            PartialFile.clear(Path.of(""));
            try (PartialFile partial = PartialFile.beside(made)) {
                for (Map.Entry<Path, byte[]> file : files.entrySet()) {
                    Folders.create(partial.path().resolve(file.getKey()), file.getValue());
                }
                if (call.get(C) && !Files.exists(PluginScaffold.HEADER)) {
                    Files.move(partial.path().resolve(PluginScaffold.HEADER), PluginScaffold.HEADER);
                }
                Files.move(partial.path().resolve(made), made);
            }
        } catch (IOException e) {
            throw TextFiles.failure("cannot write in this folder", e);
        }
        return Report.of(() -> new PathResult(made), () -> {
            call.line("Wrote " + made + ", which works as it is. Next:");
            List<String> next = new ArrayList<>(maven ? List.of("mvn -f " + made + " package") : List.of());
            next.addAll(List.of(
                    call.typed("plugin check " + made),
                    call.typed("plugin add " + made),
                    call.typed(firstUse(kind, scaffold.id()))));
            call.console().list(next);
        });
    }

    /** A command that puts a plugin to work. */
    private static String firstUse(Kind kind, String id) {
        String world = Words.split(Defaults.firstSteps().get(0)).get(1);
        return kind == Kind.COMMAND
                ? "help " + id
                : kind == Kind.LAUNCHER
                        ? "sweep env=" + world + " launcher=" + id
                        : "train " + (kind == Kind.ENVIRONMENT ? "" : "env=" + world + " ")
                                + (kind == Kind.WRAPPER
                                        ? Slot.WRAP
                                        : Slot.of(kind, id).key()) + "=" + id;
    }

    private static Report check(Invocation call) {
        if (call.operands().size() > 1) {
            throw call.arguments().misuse("takes one plugin at a time");
        }
        Installation installation = call.session().installation();
        Optional<String> target = call.arguments().operand();
        List<Plugin> plugins = target.map(name -> isPath(name)
                        ? installation.load(Invocation.path(name))
                        : call.catalog().named(name))
                .orElseGet(() -> call.catalog().without(Defaults::needsSettings).all());
        Catalog catalog = installation.builtIn().with(plugins);
        List<Setting> settings = call.arguments().settings();
        List<String> keys =
                plugins.stream().flatMap(plugin -> checkedKeys(plugin).stream()).toList();
        for (Setting setting : settings) {
            if (!keys.contains(setting.key())) {
                throw Spelling.unknown("setting", setting.key(), keys);
            }
        }
        List<CheckedPlugin> checked = new ArrayList<>();
        for (Plugin plugin : plugins) {
            List<Setting> own = settings.stream()
                    .filter(setting -> checkedKeys(plugin).contains(setting.key()))
                    .toList();
            checked.add(new CheckedPlugin(
                    plugin.id(), plugin.kind(), findings(call, plugin, own, catalog, plugins.size() == 1)));
        }
        boolean passed = checked.stream().flatMap(each -> each.checks.stream()).allMatch(Finding::passed)
                && (target.isPresent() || !installation.hasFaults());
        return new Report(
                passed ? ExitStatus.OK : ExitStatus.FAILED,
                () -> new Checked(passed, checked),
                () -> checked.forEach(each -> print(each, call.console())));
    }

    /** Its parameters; and for a network, the budget of which it is tried on a tenth. */
    private static List<String> checkedKeys(Plugin plugin) {
        return Stream.concat(
                        plugin.usualSlot().keys(plugin).stream(),
                        Stream.of(RunSettings.STEPS.name())
                                .filter(any -> plugin.provider() instanceof BatchLearnerProvider))
                .toList();
    }

    /** One of several that refuses its settings does not keep the others from being checked. */
    private static List<Finding> findings(
            Invocation call, Plugin plugin, List<Setting> settings, Catalog catalog, boolean alone) {
        try {
            return PluginCheck.check(plugin, settings, catalog, call.interruption());
        } catch (InputException | PluginFailure e) {
            if (alone) {
                throw e;
            }
            return List.of(new Finding("it starts on its settings", false, String.valueOf(e.getMessage())));
        }
    }

    private static void print(CheckedPlugin plugin, Console console) {
        console.heading(plugin.kind + " '" + plugin.id + "'");
        List<List<String>> rows = new ArrayList<>();
        for (Finding finding : plugin.checks) {
            rows.add(List.of(finding.passed() ? "ok" : "FAILED", finding.rule()));
            if (!finding.passed()) {
                rows.add(List.of("", finding.problem()));
            }
        }
        console.table(rows);
        if (!plugin.checks.stream().allMatch(Finding::passed)) {
            console.line("Rules that depend on a failed one were not tried, so check again once it is mended.");
        }
    }

    private static Report add(Invocation call) {
        if (call.operands().size() > 1) {
            throw call.arguments()
                    .misuse(
                            "takes one file, and finds those that it needs. Build a game of several C files yourself, and add its executable");
        }
        Path place = Installation.place(Invocation.path(call.arguments().required("a plugin's file or folder")));
        Installation installation = call.session().installation();
        List<Plugin> plugins = installation.load(place);
        // Refuses an id that is taken before anything is remembered.
        Catalog installed = call.catalog();
        Catalog extended = installed.with(plugins);
        for (Plugin plugin : plugins) {
            Plugin used = extended.get(plugin.kind(), plugin.id());
            if (!used.source().equals(plugin.source())) {
                throw new InputException(plugin.source() + ": the id of " + plugin + " is already taken by its copy "
                        + used.source() + ", so edits would not be used; give it another id, or first: plugin remove "
                        + Setting.quote(used.source()));
            } else if (extended.hides(plugin) && !installed.all().contains(plugin)) {
                call.warn(Installation.hiding(plugin));
            }
        }
        AddedPlugins.add(place);
        return Report.of(() -> new Added(place, plugins.stream().map(Plugin::id).toList()), () -> {
            plugins.forEach(plugin -> call.line("Added " + plugin
                    + (PluginFiles.isExecutable(place)
                            ? "; build it again after each edit"
                            : "; edits to it are picked up")
                    + ". Try: " + call.typed(firstUse(plugin.kind(), plugin.id()))));
            List<PluginFile> files = plugins.get(0).files();
            if (files.size() > 1) {
                call.line("It is also made of " + names(files.stream().skip(1)) + ".");
            }
            String omitted = names(files.stream().filter(file -> file.kept().isEmpty()));
            call.line(
                    omitted.isEmpty()
                            ? "Each run keeps a copy of its files."
                            : "Runs keep no copy of " + omitted
                                    + ", which may be large, private, outside its folder, or built with -g.");
        });
    }

    private static String names(Stream<PluginFile> files) {
        List<String> names = files.map(PluginFile::name).toList();
        return String.join(", ", names.subList(0, Math.min(names.size(), MOST_FILES_LISTED)))
                + (names.size() > MOST_FILES_LISTED ? " and " + (names.size() - MOST_FILES_LISTED) + " more" : "");
    }

    private static Report remove(Invocation call) {
        String name = call.arguments().required("a plugin's id or path");
        List<Path> added = AddedPlugins.list();
        Path typed = Installation.place(Invocation.path(name));
        String source = added.contains(typed) || isPath(name)
                ? typed.toString()
                : call.catalog().named(name).get(0).source();
        if (!added.contains(Path.of(source))) {
            throw new InputException(
                    source.equals(Catalog.BUILT_IN)
                            ? name + " is built in, and cannot be removed"
                            : source
                                    + " did not come from 'plugin add'; if it lies in a folder of plugins, move it out");
        }
        AddedPlugins.remove(Path.of(source));
        return Report.of(
                () -> new PathResult(Path.of(source)),
                () -> call.line("No longer loading " + source + "; its files are untouched."));
    }

    private static Report reload(Invocation call) {
        call.session().installation().forget();
        List<Plugin> dropIns = call.catalog().all().stream()
                .filter(plugin -> !plugin.isBuiltIn())
                .toList();
        call.note("Loaded " + NumberText.count(dropIns.size(), "drop-in plugin") + ".");
        return HelpCommands.list(call, dropIns);
    }

    /** An id has no dot and no slash, but a project's folder may be named like one. */
    private static boolean isPath(String name) {
        return name.contains(".")
                || name.contains("/")
                || PluginFiles.find(Invocation.path(name)).isPresent()
                || Files.exists(Invocation.path(name).resolve("pom.xml"));
    }
}
