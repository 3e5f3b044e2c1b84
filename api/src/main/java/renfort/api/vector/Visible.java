package renfort.api.vector;

import java.util.OptionalInt;
import renfort.api.Ability;
import renfort.api.Drawable;
import renfort.api.scene.Scene;

/** A {@link Simulator} that can show itself, to be watched, recorded or played. */
public interface Visible extends Ability {
    /**
     * The world as it is now. Drawing changes nothing.
     *
     * @param progress how far the last step has been shown, up to 1; only a world with several frames a step sees less
     */
    Scene draw(double progress);

    default Drawable.Tempo tempo() {
        return new Drawable.Tempo(25, 1, OptionalInt.empty());
    }
}
