package renfort.engine.catalog;

import java.util.stream.Stream;
import renfort.api.InputException;

/** A plugin threw, or broke its contract. The message names the plugin, the moment and the cause. */
public final class PluginFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** A broken rule that the engine noticed, as opposed to something that a plugin threw. */
    public static final class Breach extends RuntimeException {
        private static final long serialVersionUID = 1;

        public Breach(String message) {
            super(message);
        }
    }

    public PluginFailure(Plugin plugin, String when, Throwable cause) {
        super(plugin + " failed " + when + ": " + explain(plugin, cause), cause);
    }

    private static String explain(Plugin plugin, Throwable cause) {
        if (cause instanceof Breach || cause instanceof InputException) {
            return String.valueOf(cause.getMessage());
        }
        String own = plugin.provider().getClass().getPackageName();
        String line = Stream.of(cause.getStackTrace())
                .filter(frame -> packageOf(frame).equals(own) && frame.getLineNumber() > 0)
                .findFirst()
                .map(frame -> " (" + frame.getFileName() + ", line " + frame.getLineNumber() + ")")
                .orElse("");
        return cause.getClass().getSimpleName() + (cause.getMessage() == null ? "" : ": " + cause.getMessage()) + line;
    }

    private static String packageOf(StackTraceElement frame) {
        return frame.getClassName()
                .substring(0, Math.max(0, frame.getClassName().lastIndexOf('.')));
    }
}
