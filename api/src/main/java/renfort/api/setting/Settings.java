package renfort.api.setting;

/** The checked values of a plugin's parameters. */
public interface Settings {
    /** The value of one of the parameters that the plugin declares. */
    <T> T get(Parameter<T> parameter);
}
