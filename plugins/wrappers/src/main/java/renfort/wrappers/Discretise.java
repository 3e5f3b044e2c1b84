package renfort.wrappers;

import java.util.List;
import java.util.stream.IntStream;
import renfort.api.*;
import renfort.api.kit.Described;
import renfort.api.setting.Numbers;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;
import renfort.api.setting.Settings;
import renfort.api.vector.Actions;
import renfort.api.vector.Box;
import renfort.api.vector.Simulator;
import renfort.api.wrapping.WrapperProvider;

/** Cuts real numbers into bins, so that a table can learn them. */
public final class Discretise extends Described implements WrapperProvider.Numbering {
    private static final String OWN = "own";
    private static final Parameter<Integer> BINS =
            Parameter.integer("bins", 8, 2, 10_000, "how many bins each number is cut into");
    private static final Parameter<String> RANGES = Parameter.text(
            "ranges", OWN, "what the bins of each number span, as in -1..1,own,0..5; 'own' is the world's range");
    private static final Parameter<Integer> LEVELS =
            Parameter.integer("levels", 3, 2, 1000, "how many values each number of a real action can take");

    /** More would make too many states, and are not worth cutting up to find that out. */
    private static final int MOST_NUMBERS = 1000;

    private static final int MOST_ACTIONS = 10_000;

    public Discretise() {
        super("discretise", "Cuts real numbers into bins, so that a table can learn them", BINS, RANGES, LEVELS);
    }

    @Override
    public Environment number(Simulator world, Settings settings) {
        Box box = world.observations();
        List<Bins> bins = ranges(box, settings.get(RANGES)).stream()
                .limit(MOST_NUMBERS)
                .map(range -> Bins.of(range, settings.get(BINS)))
                .toList();
        int flags = world.rulesOutActions() && world.actions() instanceof Actions.Named named ? named.size() : 0;
        if (bins.size() < box.size()
                || bins.stream().mapToDouble(Bins::count).reduce(Math.scalb(1.0, flags), (a, b) -> a * b)
                        > Integer.MAX_VALUE) {
            throw new InputException(
                    "wrap.discretise.bins: " + box.size() + " numbers in " + settings.get(BINS) + " bins each"
                            + (flags > 0 ? ", with which of " + flags + " actions are legal," : "")
                            + " make more than the 2,147,483,647 states that a table can number; use fewer bins, or a network and no discretise");
        }
        int levels = settings.get(LEVELS);
        if (world.actions() instanceof Actions.Real real && StrictMath.pow(levels, real.size()) > MOST_ACTIONS) {
            throw new InputException("wrap.discretise.levels: an action of " + real.size() + " numbers with " + levels
                    + " levels each makes more than 10,000 actions; use fewer levels, or a network and no discretise");
        }
        return new BinnedWorld(world, bins, levels, flags > 0);
    }

    private static List<Range> ranges(Box box, String text) {
        String[] words = text.split("[,;]", -1);
        if (words.length != 1 && words.length != box.size()) {
            throw new InputException("wrap.discretise.ranges: this world has " + box.size()
                    + " numbers, so give that many ranges, or one for all, and not " + words.length);
        }
        return IntStream.range(0, box.size())
                .mapToObj(at -> range(words[at % words.length].strip(), box.range(at)))
                .toList();
    }

    private static Range range(String word, Range own) {
        if (word.equalsIgnoreCase(OWN)) {
            return own;
        }
        String[] ends = word.split("\\.\\.", -1);
        try {
            if (ends.length != 2 || !(Numbers.parse(ends[0]) < Numbers.parse(ends[1]))) {
                throw new InputException(
                        "'" + word + "' is not a range from a lower number to a higher, such as -1..1");
            }
            return new Range(Numbers.parse(ends[0]), Numbers.parse(ends[1]));
        } catch (InputException e) {
            throw e.at("wrap.discretise.ranges");
        }
    }
}
