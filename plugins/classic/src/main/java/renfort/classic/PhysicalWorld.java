package renfort.classic;

import java.util.List;
import renfort.api.Drawable;
import renfort.api.Features;
import renfort.api.Snapshots;
import renfort.api.Space;
import renfort.api.setting.Range;

/** A world of a few real numbers, seen through {@link Boxes} or as features. */
abstract class PhysicalWorld implements Snapshots, Features, Drawable {
    final double[] numbers;
    private final Boxes boxes;
    private int state = -1;

    PhysicalWorld(Boxes boxes) {
        this.boxes = boxes;
        numbers = new double[boxes.bounds().size()];
    }

    /** The state that the numbers are in now. */
    final int perceive() {
        state = boxes.state(numbers);
        return state;
    }

    @Override
    public final Space space() {
        return boxes.space();
    }

    @Override
    public final List<Range> bounds() {
        return boxes.bounds();
    }

    @Override
    public final void features(int asked, double[] into) {
        if (asked == state) {
            System.arraycopy(numbers, 0, into, 0, numbers.length);
        } else {
            boxes.centre(asked, into);
        }
    }

    @Override
    public final Runnable snapshot() {
        double[] saved = numbers.clone();
        return () -> {
            System.arraycopy(saved, 0, numbers, 0, saved.length);
            perceive();
        };
    }
}
