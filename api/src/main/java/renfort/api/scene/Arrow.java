package renfort.api.scene;

/** The way that an action points on a board. */
public enum Arrow {
    UP,
    RIGHT,
    DOWN,
    LEFT
}
