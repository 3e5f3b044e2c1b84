package renfort.api;

import java.util.List;
import java.util.Optional;
import renfort.api.scene.Arrow;
import renfort.api.scene.Board;

/** Says where states and actions lie on a map, so that policies and values can be drawn on it. */
public interface Mapped extends Ability {
    /** The world without the agent. Give several boards where states share a cell, as with and without a key. */
    List<Board> maps();

    Place place(int state);

    /** The way that an action points. An action without one is shown by its name. */
    Optional<Arrow> arrow(int action);

    /** A cell of the board at index {@code map} in {@link #maps()}. */
    record Place(int map, int row, int column) {}
}
