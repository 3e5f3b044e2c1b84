package renfort.gridworld;

import java.util.List;
import renfort.api.Drawable;
import renfort.api.Ending;
import renfort.api.Environment;
import renfort.api.Feedback;
import renfort.api.InputException;
import renfort.api.Rng;
import renfort.api.Space;
import renfort.api.scene.Scene;

/** A gridworld whose agent cannot tell whether it holds the key, which makes it not Markov. */
final class HiddenKey implements Environment, Drawable {
    private final Gridworld world;
    private final Terrain terrain;
    private int truth;

    HiddenKey(Gridworld world, Terrain terrain) {
        if (!terrain.hasKeys()) {
            throw new InputException("env.hide-key: this map has no key");
        }
        this.world = world;
        this.terrain = terrain;
    }

    @Override
    public Space space() {
        return new Space(world.space().factors().subList(0, 2));
    }

    @Override
    public List<String> actions() {
        return world.actions();
    }

    @Override
    public List<Ending> endings() {
        return world.endings();
    }

    @Override
    public int reset(Rng random) {
        truth = world.reset(random);
        return terrain.cell(truth);
    }

    @Override
    public int step(int state, int action, Rng random, Feedback feedback) {
        truth = world.step(truth, action, random, feedback);
        return terrain.cell(truth);
    }

    @Override
    public Scene draw(int state, double progress) {
        return world.draw(truth, progress);
    }
}
