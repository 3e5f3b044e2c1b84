package renfort.wrappers;

import renfort.api.vector.Action;
import renfort.api.vector.Actions;
import renfort.api.vector.Simulator;

/** An action that outlives the step in which it was chosen. */
final class HeldAction implements Action {
    final double[] numbers;
    int index;

    HeldAction(Actions actions) {
        numbers = new double[actions instanceof Actions.Real ? actions.size() : 0];
    }

    void copy(Action action) {
        index = numbers.length == 0 ? action.index() : 0;
        for (int at = 0; at < numbers.length; at++) {
            numbers[at] = action.number(at);
        }
    }

    boolean isLegalIn(Simulator world) {
        return numbers.length > 0 || world.isLegal(index);
    }

    @Override
    public int index() {
        return index;
    }

    @Override
    public double number(int at) {
        return numbers[at];
    }
}
