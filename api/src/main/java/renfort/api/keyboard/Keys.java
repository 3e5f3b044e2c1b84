package renfort.api.keyboard;

import java.util.Map;
import renfort.api.Ability;

/** A world that chooses its own keys for {@code play}. It suits either shape of world. */
public interface Keys extends Ability {
    /**
     * The name of the action that each key plays. A key is {@code up}, {@code down}, {@code left}, {@code right},
     * {@code space}, or one character other than {@code q}, which quits. An action that is left out gets a spare key.
     */
    Map<String, String> keys();
}
