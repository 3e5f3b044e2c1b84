package renfort.api.scene;

/** Something to show. More kinds may come, so a renderer passes over those that it does not know. */
public sealed interface Scene permits Board, Chart, Graph, Picture, Sheet {
    /** A heading, which may be empty. */
    String title();
}
