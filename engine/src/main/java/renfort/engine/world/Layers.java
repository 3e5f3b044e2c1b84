package renfort.engine.world;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import renfort.api.Ability;
import renfort.api.Environment;
import renfort.api.InputException;
import renfort.api.setting.Settings;
import renfort.api.vector.Simulator;
import renfort.api.wrapping.WrapperProvider;
import renfort.engine.catalog.Plugin;

/** A plugin's own world and the wrappers around it, from the inside out. Each is an {@link Environment} or a {@link Simulator}. */
final class Layers implements AutoCloseable {
    private record Layer(Plugin plugin, Object world) {
        void close() {
            if (world instanceof AutoCloseable holder) {
                plugin.call("while closing its world", () -> {
                    holder.close();
                    return holder;
                });
            }
        }
    }

    private final List<Layer> layers = new ArrayList<>();

    Layers(Plugin plugin, Object own) {
        layers.add(new Layer(plugin, own));
    }

    /** As its plugin made it. */
    Object own() {
        return layers.get(0).world;
    }

    Object outermost() {
        return layers.get(layers.size() - 1).world;
    }

    void wrap(Plugin wrapper, Settings settings) {
        Object inner = outermost();
        var provider = (WrapperProvider) wrapper.provider();
        Object outer = wrapper.call(
                "while wrapping the world",
                () -> requireNonNull(wrapped(inner, provider, settings), "it returned null"));
        // One that has nothing to do may return the world itself, which is closed once.
        if (!outer.equals(inner)) {
            layers.add(new Layer(wrapper, outer));
        }
    }

    private static Object wrapped(Object inner, WrapperProvider provider, Settings settings) {
        if (!(provider instanceof WrapperProvider.Numbering numbering)) {
            return inner instanceof Environment environment
                    ? provider.wrap(environment, settings)
                    : provider.wrap((Simulator) inner, settings);
        } else if (!(inner instanceof Environment environment)) {
            return numbering.number((Simulator) inner, settings);
        } else {
            var adapter = new EnvironmentAdapter(environment);
            if (!adapter.factors().isEmpty()) {
                throw new InputException(
                        "wrap: " + provider.id()
                                + " needs real numbers, and this world has only numbered states, which a table takes as they are");
            }
            return numbering.number(adapter, settings);
        }
    }

    /** An ability of the plugin's own world, which no wrapper hides. */
    <A extends Ability> Optional<A> ownAbility(Class<A> type) {
        return own() instanceof Environment environment ? environment.ability(type) : ((Simulator) own()).ability(type);
    }

    /** Closes each that holds something, from the outside in, even if one fails to. */
    @Override
    public void close() {
        List<Layer> inwards = new ArrayList<>(layers);
        Collections.reverse(inwards);
        Closing.all(inwards, Layer::close);
    }
}
