package renfort.api;

/** Something more that an {@link Environment} can do. It implements the interface, and {@link Environment#ability} finds it. */
public interface Ability {}
