import org.jspecify.annotations.NullMarked;

/** Wrappers, which change any world from the outside. */
@NullMarked
module renfort.wrappers {
    requires static org.jspecify;
    requires renfort.api;

    provides renfort.api.wrapping.WrapperProvider with
            renfort.wrappers.Discretise,
            renfort.wrappers.Repeat,
            renfort.wrappers.Sticky;
}
