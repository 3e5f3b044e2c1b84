package renfort.shell.session;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A command's result in both forms. Only the one that is wanted gets made. */
public record Report(int status, Supplier<Object> json, Runnable text) {
    public static Report of(Supplier<Object> json, Runnable text) {
        return new Report(ExitStatus.OK, json, text);
    }

    /** A JSON object from keys and values in turn, in that order. */
    public static Map<String, @Nullable Object> object(@Nullable Object... pairs) {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            object.put(String.valueOf(pairs[i]), pairs[i + 1]);
        }
        return object;
    }
}
