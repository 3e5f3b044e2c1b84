package renfort.wrappers;

import renfort.api.*;
import renfort.api.kit.Described;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;
import renfort.api.setting.Settings;
import renfort.api.vector.Action;
import renfort.api.vector.Simulator;
import renfort.api.wrapping.*;

/** Sticky actions (Machado and others, 2018), which keep an agent from learning a world by heart. */
public final class Sticky extends Described implements WrapperProvider {
    private static final Parameter<Double> CHANCE = Parameter.number(
            "chance", 0.25, Range.UNIT, "the chance that the last action played is played again instead");

    public Sticky() {
        super("sticky", "Now and then plays the last action again, if it is legal, in place of the one chosen", CHANCE);
    }

    @Override
    public Environment wrap(Environment inner, Settings settings) {
        double chance = settings.get(CHANCE);
        LegalActions legal = inner.ability(LegalActions.class).orElse(LegalActions.ALL);
        return new WrappedEnvironment(inner, WrappedEnvironment.SAME_STATES) {
            private int last;

            @Override
            public int reset(Rng random) {
                last = -1;
                return world.reset(random);
            }

            @Override
            public int step(int state, int action, Rng random, Feedback feedback) {
                last = last >= 0 && random.chance(chance) && legal.isLegal(state, last) ? last : action;
                return world.step(state, last, random, feedback);
            }
        };
    }

    @Override
    public Simulator wrap(Simulator inner, Settings settings) {
        double chance = settings.get(CHANCE);
        var last = new HeldAction(inner.actions());
        return new WrappedSimulator(inner, WrappedSimulator.SAME_SCENE) {
            private boolean begun;

            @Override
            public void reset(Rng random) {
                begun = false;
                world.reset(random);
            }

            @Override
            public void step(Action action, Rng random, Feedback feedback) {
                if (!(begun && random.chance(chance) && last.isLegalIn(world))) {
                    last.copy(action);
                }
                begun = true;
                world.step(last, random, feedback);
            }
        };
    }
}
