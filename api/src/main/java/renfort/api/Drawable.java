package renfort.api;

import java.util.OptionalInt;
import renfort.api.scene.Scene;

/** A world that can show itself, to be watched, recorded or played in any renderer. */
public interface Drawable extends Ability {
    /**
     * The world as it is now. Drawing changes nothing, and draws on no generator.
     *
     * @param progress how far the last step has been shown, up to 1; only a world with several frames a step sees less
     */
    Scene draw(int state, double progress);

    default Tempo tempo() {
        return new Tempo(5, 1, OptionalInt.empty());
    }

    /**
     * How a world moves on screen.
     *
     * @param idleAction what a player who presses no key does; without one, the world waits for a key
     */
    record Tempo(double stepsPerSecond, int framesPerStep, OptionalInt idleAction) {
        /** A world that is quicker than a screen plays several steps for each frame, or for each key. */
        public int stepsPerFrame() {
            return stepsPerSecond > 50 ? (int) (stepsPerSecond / 25) : 1;
        }
    }
}
