package renfort.api;

/** Something more that an {@link Environment} can do. It has an ability by implementing its interface. */
public interface Ability {}
