package renfort.gridworld;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import renfort.api.Factor;
import renfort.api.InputException;
import renfort.api.Space;
import renfort.api.kit.GridMap;
import renfort.api.kit.Legend;
import renfort.api.scene.Arrow;
import renfort.api.setting.Input;

/** What the cells of a map do to a move, and how cells and the key make a state. */
final class Terrain {
    private static final String SYMBOLS = "SGH.F#CKDI0123456789";
    private static final String MEANINGS =
            "S start, G goal, H hole, . or F floor, # wall, C cliff, K key, D door, I ice, and pairs of digits";

    private final GridMap map;
    private final List<Integer> wind;
    private final int[] starts;
    private final Map<Integer, Integer> twins = new HashMap<>();
    // 1 if the state has a has-key factor, which is then its lowest bit.
    private final int keyBits;

    Terrain(Input.Text text, Legend legend, List<Integer> wind) {
        this.map = GridMap.read(text, SYMBOLS, MEANINGS, legend);
        this.wind = wind;
        starts = map.find('S');
        keyBits = map.find('K').length > 0 ? 1 : 0;
        if (starts.length == 0) {
            throw map.error("the map has no start; mark one cell with S" + map.legendAdvice());
        }
        if (!wind.isEmpty() && wind.size() != map.columns()) {
            throw new InputException(
                    "env.wind: " + wind.size() + " digits were given, but the map has " + map.columns() + " columns");
        }
        for (char digit = '0'; digit <= '9'; digit++) {
            int[] ends = map.find(digit);
            if (ends.length == 2) {
                twins.put(ends[0], ends[1]);
                twins.put(ends[1], ends[0]);
            } else if (ends.length > 0) {
                String count = ends.length == 1 ? "only once" : ends.length + " times";
                throw map.error(
                        ends[ends.length - 1],
                        "a teleporter is a pair of digits, but " + digit + " appears " + count + map.legendAdvice());
            }
        }
    }

    GridMap map() {
        return map;
    }

    boolean hasKeys() {
        return keyBits == 1;
    }

    Space space() {
        Factor row = Factor.numbered("row", map.rows());
        Factor column = Factor.numbered("column", map.columns());
        return hasKeys() ? Space.of(row, column, Factor.labelled("has-key", "no", "yes")) : Space.of(row, column);
    }

    int cell(int state) {
        return state >> keyBits;
    }

    /** 1 if the key is held, else 0. Adding it to a state without the key gives the state with it. */
    int key(int state) {
        return state & keyBits;
    }

    int[] startStates() {
        return Arrays.stream(starts).map(cell -> cell << keyBits).toArray();
    }

    /** The state where a move comes to rest: one cell on, then blown by the wind, then sliding while on ice. */
    int move(int state, Arrow direction) {
        int from = cell(state);
        boolean key = key(state) == 1;
        int cell = advance(from, direction, key);
        for (int gust = wind.isEmpty() ? 0 : wind.get(from % map.columns()); gust > 0; gust--) {
            cell = advance(cell, Arrow.UP, key);
        }
        if (cell == from) {
            return state;
        }
        while (map.at(cell) == 'I' && advance(cell, direction, key) != cell) {
            cell = advance(cell, direction, key);
        }
        cell = twins.getOrDefault(cell, cell);
        return (cell << keyBits) + (key || map.at(cell) == 'K' ? 1 : 0);
    }

    private int advance(int cell, Arrow direction, boolean key) {
        int next = map.neighbour(cell, direction);
        return next < 0 || map.at(next) == '#' || (map.at(next) == 'D' && !key) ? cell : next;
    }
}
