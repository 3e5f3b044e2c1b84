package renfort.api.wrapping;

import renfort.api.Environment;
import renfort.api.InputException;
import renfort.api.Provider;
import renfort.api.setting.Settings;
import renfort.api.vector.Simulator;

/**
 * Changes any world from the outside. Users choose it with {@code wrap=ID}, and set its parameters as {@code wrap.ID.NAME}.
 * Override the method of each shape of world that it suits; this package has classes to start from.
 */
public interface WrapperProvider extends Provider {
    default Environment wrap(Environment world, Settings settings) {
        throw new InputException("wrap: " + id() + " is for worlds of real numbers, and this one has numbered states");
    }

    default Simulator wrap(Simulator world, Settings settings) {
        throw new InputException("wrap: " + id() + " is for worlds of numbered states, and this one has real numbers");
    }

    /** A wrapper that gives numbered states to real numbers. It meets any world as a network would. */
    interface Numbering extends WrapperProvider {
        Environment number(Simulator world, Settings settings);
    }
}
