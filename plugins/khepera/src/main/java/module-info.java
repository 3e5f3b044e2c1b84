import org.jspecify.annotations.NullMarked;

/** A simulated Khepera robot, which follows walls and reaches goals. */
@NullMarked
module renfort.khepera {
    requires static org.jspecify;
    requires renfort.api;

    provides renfort.api.EnvironmentProvider with
            renfort.khepera.Khepera;
}
