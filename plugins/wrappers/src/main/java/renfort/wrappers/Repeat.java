package renfort.wrappers;

import java.util.Optional;
import renfort.api.*;
import renfort.api.kit.Described;
import renfort.api.scene.Scene;
import renfort.api.setting.Parameter;
import renfort.api.setting.Settings;
import renfort.api.vector.Action;
import renfort.api.vector.Simulator;
import renfort.api.vector.Visible;
import renfort.api.wrapping.*;

/** Frame skipping: one decision lasts for several steps, whose rewards add up. */
public final class Repeat extends Described implements WrapperProvider {
    private static final Parameter<Integer> TIMES =
            Parameter.integer("times", 4, 1, 1000, "how many steps of the world one action lasts");

    public Repeat() {
        super("repeat", "Holds each action for several steps, while it stays legal and the episode goes on", TIMES);
    }

    @Override
    public Environment wrap(Environment inner, Settings settings) {
        int times = settings.get(TIMES);
        LegalActions legal = inner.ability(LegalActions.class).orElse(LegalActions.ALL);
        var relay = new Relay();
        return new WrappedEnvironment(inner, WrappedEnvironment.SAME_STATES) {
            @Override
            public int step(int state, int action, Rng random, Feedback feedback) {
                int now = world.step(state, action, random, relay.to(feedback));
                for (int played = 1; played < times && !relay.stopped() && legal.isLegal(now, action); played++) {
                    now = world.step(now, action, random, relay);
                }
                return now;
            }

            @Override
            public <A extends Ability> Optional<A> ability(Class<A> type) {
                return super.ability(type)
                        .map(own -> type == Drawable.class ? type.cast(new SlowerDrawing((Drawable) own, times)) : own);
            }
        };
    }

    @Override
    public Simulator wrap(Simulator inner, Settings settings) {
        int times = settings.get(TIMES);
        var held = new HeldAction(inner.actions());
        var relay = new Relay();
        return new WrappedSimulator(inner, WrappedSimulator.SAME_SCENE) {
            @Override
            public void step(Action action, Rng random, Feedback feedback) {
                held.copy(action);
                world.step(held, random, relay.to(feedback));
                for (int played = 1; played < times && !relay.stopped() && held.isLegalIn(world); played++) {
                    world.step(held, random, relay);
                }
            }

            @Override
            public <A extends Ability> Optional<A> ability(Class<A> type) {
                return super.ability(type)
                        .map(own -> type == Visible.class ? type.cast(new SlowerScene((Visible) own, times)) : own);
            }
        };
    }

    /** Keeps the world's speed on screen. The frames within its last step alone would jerk, so they go. */
    private static Drawable.Tempo slower(Drawable.Tempo tempo, int times) {
        return new Drawable.Tempo(tempo.stepsPerSecond() / times, 1, tempo.idleAction());
    }

    private record SlowerDrawing(Drawable own, int times) implements Drawable {
        @Override
        public Scene draw(int state, double progress) {
            return own.draw(state, progress);
        }

        @Override
        public Tempo tempo() {
            return slower(own.tempo(), times);
        }
    }

    private record SlowerScene(Visible own, int times) implements Visible {
        @Override
        public Scene draw(double progress) {
            return own.draw(progress);
        }

        @Override
        public Drawable.Tempo tempo() {
            return slower(own.tempo(), times);
        }
    }
}
