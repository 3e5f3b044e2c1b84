import org.jspecify.annotations.NullMarked;

/** The only module that knows the Vector API, so that the others build and run without it. */
@NullMarked
module renfort.kernels {
    requires static org.jspecify;
    requires static jdk.incubator.vector;
    requires renfort.api;

    provides renfort.api.arithmetic.Kernels.Source with
            renfort.kernels.VectorSource;
}
