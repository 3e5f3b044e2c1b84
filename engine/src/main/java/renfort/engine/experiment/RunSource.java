package renfort.engine.experiment;

import renfort.api.InputException;
import renfort.api.setting.FrozenValues;

/** Finds the runs that settings such as {@code from} name. */
@FunctionalInterface
public interface RunSource {
    /** For drafts that name no run but by a file of its values. */
    RunSource NONE = reference -> {
        throw new InputException("'" + reference + "' names a run, and there are none to look in here");
    };

    FrozenValues values(String reference);
}
