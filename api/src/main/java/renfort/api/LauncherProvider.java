package renfort.api;

import renfort.api.setting.Settings;

/** Makes launchers. */
public interface LauncherProvider extends Provider {
    Launcher create(Settings settings);
}
