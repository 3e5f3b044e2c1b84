import org.jspecify.annotations.NullMarked;

/** Games, with their art. */
@NullMarked
module renfort.arcade {
    requires static org.jspecify;
    requires renfort.api;

    provides renfort.api.EnvironmentProvider with
            renfort.arcade.Breakout,
            renfort.arcade.Dodge;
}
