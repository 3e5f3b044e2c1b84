package renfort.api;

import java.util.List;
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
}
