package renfort.api;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import renfort.api.scene.Scene;
import renfort.api.setting.Settings;

/** Adds a command, named by its id. Users may give the first parameter's value without its key. */
public interface CommandProvider extends Provider {
    /**
     * Does the work, or throws {@link InputException}. It prints nothing.
     *
     * <p>On Ctrl-C the shell stops waiting for it, and interrupts its thread. Long work should then throw, by looking at
     * {@link Thread#isInterrupted()} now and then: otherwise it goes on unseen until Renfort exits.
     */
    Result run(Settings settings);

    /**
     * What a command found.
     *
     * @param data for {@code --json}: maps, lists, text, numbers, booleans and nulls. A list under {@code warnings} is
     *     shown on the screen too
     * @param scenes for people. With {@code out=FILE}, the first goes to that file
     */
    record Result(Map<String, ? extends @Nullable Object> data, List<Scene> scenes) {}
}
