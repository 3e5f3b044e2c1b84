import org.jspecify.annotations.NullMarked;

/** Sweeps on a Slurm cluster. */
@NullMarked
module renfort.slurm {
    requires static org.jspecify;
    requires renfort.api;

    provides renfort.api.LauncherProvider with
            renfort.slurm.Slurm;
}
