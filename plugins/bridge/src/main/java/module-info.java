import org.jspecify.annotations.NullMarked;

/** Worlds that other programs play: in C, in Python, or from Gymnasium. */
@NullMarked
module renfort.bridge {
    requires static org.jspecify;
    requires renfort.api;

    provides renfort.api.EnvironmentProvider with
            renfort.bridge.Gymnasium;
    provides renfort.api.program.ProgramLoader with
            renfort.bridge.Programs;
}
