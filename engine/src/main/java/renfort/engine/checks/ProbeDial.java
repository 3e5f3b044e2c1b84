package renfort.engine.checks;

import renfort.api.Ending;
import renfort.api.Feedback;
import renfort.api.Rng;
import renfort.api.kit.Described;
import renfort.api.setting.Range;
import renfort.api.vector.Action;
import renfort.api.vector.Actions;
import renfort.api.vector.Box;
import renfort.api.vector.Simulator;
import renfort.api.vector.SimulatorProvider;

/** The tiny problem of real actions: turn a dial from 0 to 10 to the number that is shown. The error is the cost. */
final class ProbeDial extends Described implements SimulatorProvider {
    static final String ID = "contract-dial";

    ProbeDial() {
        super(ID, "turn a dial to the number shown");
    }

    @Override
    public Simulator simulator(Request request) {
        return new Simulator() {
            private int shown;

            @Override
            public Box observations() {
                return Box.of(new Range(0, 10));
            }

            @Override
            public Actions actions() {
                return Actions.real(new Range(0, 10));
            }

            @Override
            public void reset(Rng random) {
                shown = random.chance(0.5) ? 2 : 8;
            }

            @Override
            public void step(Action action, Rng random, Feedback feedback) {
                feedback.reward(-Math.abs(action.number(0) - shown));
                feedback.end(Ending.neutral("set"));
            }

            @Override
            public void observe(float[] into) {
                into[0] = shown;
            }
        };
    }
}
