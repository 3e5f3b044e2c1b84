package renfort.engine.catalog;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.api.kit.PlainText;
import renfort.api.program.ProgramFailure;

/** A plugin threw, or broke its contract. The message names the plugin, the moment and the cause. */
public final class PluginFailure extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final Pattern NOT_A_PLUGIN =
            Pattern.compile("(java|jdk|sun|org\\.jline|renfort\\.(api|bridge|engine|shell))\\..*");

    /** A broken rule that the engine noticed, as opposed to something that a plugin threw. */
    public static final class Breach extends RuntimeException {
        private static final long serialVersionUID = 1;

        public Breach(String message) {
            super(message);
        }
    }

    /** Blames a plugin for what was thrown. Running out of memory is nobody's fault, and goes on its way. */
    public static PluginFailure of(Plugin plugin, String when, Throwable cause) {
        if (cause instanceof OutOfMemoryError memory) {
            throw memory;
        }
        return cause instanceof PluginFailure blamed ? blamed : new PluginFailure(plugin, when, cause);
    }

    private PluginFailure(Plugin plugin, String when, Throwable cause) {
        super(plugin + " failed " + when + ": " + explain(cause) + advice(plugin, cause), cause);
    }

    private static String advice(Plugin plugin, Throwable cause) {
        return plugin.isBuiltIn()
                ? ""
                : (explain(cause).contains(PlainText.LINE_BREAK) ? PlainText.LINE_BREAK : ". ") + "Mend "
                        + plugin.source() + "; 'plugin check " + plugin.id() + "' tests it.";
    }

    /** What a plugin threw, with the line of its own code that was running. */
    public static String explain(Throwable cause) {
        String detail = cause.getMessage();
        if (cause instanceof Breach || cause instanceof ProgramFailure || cause instanceof InputException) {
            return String.valueOf(detail);
        } else if (cause instanceof ExceptionInInitializerError && cause.getCause() != null) {
            return explain(cause.getCause());
        } else if (cause instanceof NoClassDefFoundError
                && detail != null
                && !detail.startsWith("Could not initialize")) {
            return "it needs " + detail.replace('/', '.')
                    + ", which is missing; put the plugin and the jars that it needs together in a folder of their own";
        } else if (cause instanceof IncompatibleClassChangeError) {
            return "it was compiled against another version of Renfort or of a library (" + detail
                    + "); compile it again";
        }
        return cause.getClass().getSimpleName()
                + (detail == null ? "" : ": " + detail)
                + pluginLine(cause.getStackTrace())
                        .map(line -> " (" + line + ")")
                        .orElse("");
    }

    /** The innermost line of a plugin's code in a stack. */
    public static Optional<String> pluginLine(StackTraceElement[] stack) {
        return Stream.of(stack)
                .filter(frame -> !NOT_A_PLUGIN.matcher(frame.getClassName()).matches() && frame.getLineNumber() > 0)
                .findFirst()
                .map(frame -> frame.getFileName() + ", line " + frame.getLineNumber());
    }
}
