package renfort.shell.session;

import java.util.function.Supplier;

/** A command's result in both forms. Only the one that is wanted gets made. Its JSON is that of a record, whose components are the names. */
public record Report(int status, Supplier<Object> json, Runnable text) {
    public static Report of(Supplier<Object> json, Runnable text) {
        return new Report(ExitStatus.OK, json, text);
    }
}
