package renfort.api;

import renfort.api.setting.Parameter;
import renfort.api.setting.Schedule;
import renfort.api.setting.Settings;

/** Makes explorers. */
public interface ExplorerProvider extends Provider {
    Explorer create(Request request);

    /** The parameters' values, and what else an explorer may take. */
    interface Request extends Settings {
        Problem problem();

        /** Follows a schedule through the training. Its visits are those of a state. */
        Rate rate(Parameter<Schedule> parameter);
    }
}
