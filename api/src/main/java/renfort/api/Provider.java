package renfort.api;

import java.util.List;
import java.util.Map;
import renfort.api.setting.Parameter;

/** A plugin as {@link java.util.ServiceLoader} finds it. Implement one of the sub-interfaces. */
public interface Provider {
    /** The name that users type: lower-case words joined by hyphens. */
    String id();

    /** One line that says what this is. */
    String summary();

    default List<Parameter<?>> parameters() {
        return List.of();
    }

    /**
     * What a parameter is in the runs that were stored before it existed, by its name and as users would type it. List
     * a new parameter here if its default changes what the plugin does, so that those runs still reproduce and resume.
     * A changed default needs no entry, since a run records every setting that it had.
     */
    default Map<String, String> formerValues() {
        return Map.of();
    }
}
