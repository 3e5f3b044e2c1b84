package renfort.api.scene;

/** Something to show. */
public sealed interface Scene permits Board, Chart {
    /** A heading, which may be empty. */
    String title();
}
