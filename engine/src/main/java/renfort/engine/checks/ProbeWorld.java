package renfort.engine.checks;

import java.util.List;
import java.util.Map;
import renfort.api.Environment;
import renfort.api.EnvironmentProvider;
import renfort.api.Factor;
import renfort.api.Features;
import renfort.api.Feedback;
import renfort.api.Model;
import renfort.api.Rng;
import renfort.api.Snapshots;
import renfort.api.Space;
import renfort.api.kit.Described;
import renfort.api.setting.Range;
import renfort.api.setting.Settings;

/** A tiny world that learners and explorers are tried on: places in a row, where each action has one outcome. */
abstract class ProbeWorld extends Described implements EnvironmentProvider, Model, Features, Snapshots.Memoryless {
    private final Factor places;
    final int maxSteps;

    ProbeWorld(String id, String summary, Factor places, int maxSteps) {
        super(id, summary);
        this.places = places;
        this.maxSteps = maxSteps;
    }

    @Override
    public Map<String, String> suggestions(Settings settings) {
        return Map.of("max-steps", Integer.toString(maxSteps));
    }

    @Override
    public Environment create(Request request) {
        return this;
    }

    @Override
    public Space space() {
        return Space.of(places);
    }

    @Override
    public List<Range> bounds() {
        return List.of(new Range(0, places.size() - 1));
    }

    @Override
    public void features(int state, double[] into) {
        into[0] = state;
    }

    @Override
    public int step(int state, int action, Rng random, Feedback feedback) {
        int[] reached = new int[1];
        outcomes(state, action, (chance, next, reward, ending) -> {
            reached[0] = next;
            feedback.reward(reward);
            if (ending != null) {
                feedback.end(ending);
            }
        });
        return reached[0];
    }
}
