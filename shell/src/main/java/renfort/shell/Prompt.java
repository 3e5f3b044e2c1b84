package renfort.shell;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.utils.Signals;
import renfort.api.kit.PlainText;
import renfort.engine.catalog.Defaults;
import renfort.engine.files.TextFiles;
import renfort.shell.console.Console;
import renfort.shell.console.Terminals;
import renfort.shell.console.UserFolders;
import renfort.shell.parsing.Words;

/** The interactive prompt, with history and completion. */
final class Prompt {
    private final Shell shell;

    Prompt(Shell shell) {
        this.shell = shell;
    }

    void run() {
        try (Terminal terminal = Terminals.builder().build()) {
            shell.console().attach(terminal);
            terminal.handle(Terminal.Signal.INT, signal -> shell.stopper().onCtrlC());
            if (terminal.getType().startsWith(Terminal.TYPE_DUMB)) {
                // JLine listens for no signal on a dumb terminal.
                Signals.register("INT", () -> terminal.raise(Terminal.Signal.INT));
            }
            if (terminal.getSize().getColumns() == 0) {
                // A terminal that reports no size, as under expect, would get no prompt.
                terminal.setSize(Size.of(80, 24));
            }
            LineReader reader = reader(terminal);
            greet();
            while (!shell.isExiting()) {
                try {
                    reader.readLine("renfort> ").lines().forEach(shell::runTyped);
                } catch (UserInterruptException e) {
                    if (e.getPartialLine().isEmpty()) {
                        shell.console().note("To leave, type 'exit' or press Ctrl-D.");
                    }
                } catch (EndOfFileException e) {
                    shell.exit();
                }
            }
        } catch (IOException e) {
            throw TextFiles.failure("cannot use the terminal", e);
        }
    }

    private void greet() {
        Console console = shell.console();
        console.heading("Renfort " + Defaults.version() + ", a reinforcement-learning workbench");
        console.line("Tab completes, 'help' explains, Ctrl-D leaves. To begin, type these one by one:");
        console.list(Defaults.firstSteps());
        console.out().flush();
    }

    private LineReader reader(Terminal terminal) {
        LineReaderBuilder builder = LineReaderBuilder.builder()
                .terminal(terminal)
                .parser((line, cursor, context) -> new Line(line, cursor, Words.scan(line.substring(0, cursor))))
                .completer((reader, line, candidates) -> complete(line, candidates))
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.INSERT_TAB, false)
                .option(LineReader.Option.AUTO_REMOVE_SLASH, false);
        if (!System.getenv().getOrDefault("NO_COLOR", "").isEmpty()) {
            Stream.of(
                            LineReader.COMPLETION_STYLE_STARTING,
                            LineReader.COMPLETION_STYLE_DESCRIPTION,
                            LineReader.COMPLETION_STYLE_LIST_STARTING,
                            LineReader.COMPLETION_STYLE_LIST_DESCRIPTION,
                            LineReader.COMPLETION_STYLE_LIST_BACKGROUND)
                    .forEach(style -> builder.variable(style, "default"));
        } else {
            builder.variable(LineReader.COMPLETION_STYLE_LIST_BACKGROUND, "bg:default");
        }
        UserFolders.writableState()
                .ifPresent(folder -> builder.variable(LineReader.HISTORY_FILE, folder.resolve("history")));
        return builder.build();
    }

    private void complete(ParsedLine line, List<Candidate> candidates) {
        var completion = new Completion(shell, shell.defaults().runs());
        for (Completion.Suggestion found : completion.suggest(line.words().subList(0, line.wordIndex()), line.word())) {
            String help = found.help().isEmpty() ? null : PlainText.of(found.help());
            candidates.add(new Candidate(
                    found.value(), PlainText.of(found.label()), null, help, null, null, found.complete()));
        }
    }

    /** What is before the cursor, in the form that JLine completes. */
    private record Line(String line, int cursor, Words before) implements CompletingParsedLine {
        @Override
        public List<String> words() {
            return before.open()
                    ? before.all()
                    : Stream.concat(before.all().stream(), Stream.of("")).toList();
        }

        @Override
        public int wordIndex() {
            return words().size() - 1;
        }

        @Override
        public String word() {
            return words().get(wordIndex());
        }

        @Override
        public int wordCursor() {
            return word().length();
        }

        @Override
        public int rawWordCursor() {
            return cursor - before.lastStart();
        }

        @Override
        public int rawWordLength() {
            return rawWordCursor();
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            String text = candidate.toString();
            return text.contains("'") ? '"' + text + '"' : text.replace(" ", "\\ ");
        }
    }
}
