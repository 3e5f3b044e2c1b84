import org.jspecify.annotations.NullMarked;

/** Constraint-based learning. */
@NullMarked
module renfort.cbl {
    requires static org.jspecify;
    requires renfort.api;

    provides renfort.api.LearnerProvider with
            renfort.cbl.Cbl;
}
