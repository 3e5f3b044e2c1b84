package renfort.arcade;

import java.util.Map;
import renfort.api.Environment;
import renfort.api.EnvironmentProvider;
import renfort.api.kit.Described;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;
import renfort.api.setting.Settings;

/** Breakout on a 10×10 board, by the rules of MinAtar (Young and Tian, 2019), so that scores compare. */
public final class Breakout extends Described implements EnvironmentProvider {
    private static final Parameter<Double> STICKY =
            Parameter.number("sticky", 0.1, Range.UNIT, "the chance that the last action is repeated instead");
    private static final Parameter<Double> MISS_REWARD =
            Parameter.number("miss-reward", -10, Range.ANY, "paid for losing the ball; the score counts bricks alone");

    public Breakout() {
        super("breakout", "Keep a ball in play, and knock out bricks", STICKY, MISS_REWARD);
    }

    @Override
    public Map<String, String> suggestions(Settings settings) {
        return Map.of("gamma", "0.95", "curve", "score");
    }

    @Override
    public Environment create(Request request) {
        return new Court(request.get(STICKY), request.get(MISS_REWARD));
    }
}
