package renfort.api.vector;

import renfort.api.Environment;
import renfort.api.EnvironmentProvider;
import renfort.api.setting.Settings;

/** Makes simulators. Users choose one as any other world, with {@code env=ID}. Unless its suggestions name a learner, that is {@code ppo}, and their {@code learner.*} are for it. */
public interface SimulatorProvider extends EnvironmentProvider {
    /** Builds a world, or throws {@link renfort.api.InputException} if the settings describe none. */
    Simulator simulator(Request request);

    /** Whether these settings give a simulator. If not, {@link #create} makes their world. */
    default boolean simulates(Settings settings) {
        return true;
    }

    /** The engine calls this only where it does not {@linkplain #simulates simulate}. */
    @Override
    default Environment create(Request request) {
        throw new UnsupportedOperationException(id() + " makes a Simulator: call simulator()");
    }
}
