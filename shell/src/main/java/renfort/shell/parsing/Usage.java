package renfort.shell.parsing;

import java.util.List;
import java.util.function.Predicate;
import renfort.api.setting.Parameter;
import renfort.engine.catalog.Slot;

/**
 * What a command accepts. Checking, help and completion all come from this.
 *
 * @param synopsis what follows the name in help
 * @param operands what may come besides settings
 * @param options the command's own {@code KEY=VALUE} words
 * @param settings which of an experiment's settings it also takes
 */
public record Usage(
        String name,
        String synopsis,
        String summary,
        List<Operand> operands,
        int mostOperands,
        List<Parameter<?>> options,
        Predicate<String> settings) {

    /** One sort of word that a command takes. */
    public sealed interface Operand {}

    /** Words that depend on what exists. */
    public enum Any implements Operand {
        FILE,
        RUN,
        PLUGIN,
        COMMAND,
        KEY
    }

    /** The id of a plugin for one slot. Its parameters may then go without their prefix. */
    public record PluginId(Slot slot) implements Operand {}

    /** One of a few fixed words. */
    public record OneOf(List<String> words) implements Operand {}

    public String line() {
        return (name + " " + synopsis).strip();
    }
}
