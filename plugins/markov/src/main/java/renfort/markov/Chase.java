package renfort.markov;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.Drawable;
import renfort.api.Ending;
import renfort.api.Factor;
import renfort.api.Space;
import renfort.api.kit.GridMap;
import renfort.api.kit.MarkovChain;
import renfort.api.kit.ModelledWorld;
import renfort.api.kit.StateIndex;
import renfort.api.scene.Arrow;
import renfort.api.scene.Board;
import renfort.api.scene.Cell;
import renfort.api.scene.Scene;
import renfort.api.setting.Input;

/**
 * The agent moves or waits; then, unless caught, the creature draws its next mood among those that the walls allow, and
 * moves by it. Sharing a cell is a catch. A state is (agent's cell × cells + creature's cell) × moods + mood.
 */
final class Chase extends ModelledWorld implements Drawable {
    private static final Ending CAUGHT = Ending.success("caught");
    private static final List<String> HEADINGS = List.of("up", "right", "down", "left");
    private static final List<Arrow> ARROWS = List.of(Arrow.values());
    private static final int REST = -1;

    private final MarkovChain chain;
    private final GridMap map;
    private final Space space;
    private final int cells;
    private final int moods;
    private final int[] heading;
    private final int[] starts;
    private final int[] dens;
    // By cell × 4 + heading: where a move leads, or -1.
    private final int[] moves;
    // By cell × moods + mood: a bit for each heading that is allowed, and the chance that the allowed moods share.
    private final int[] open;
    private final double[] allowedChance;

    private final List<String> warnings;

    Chase(GridMap map, MarkovChain chain, Input.File chainFile, boolean turnBack, List<String> warnings) {
        this.warnings = warnings;
        this.chain = chain;
        this.map = map;
        cells = map.size();
        moods = chain.size();
        starts = map.find('S');
        dens = map.find('M');
        if (starts.length == 0 || dens.length == 0) {
            throw map.error("the map needs an S for the agent and an M for the creature" + map.legendAdvice());
        } else if ((double) cells * cells * moods > Integer.MAX_VALUE) {
            throw map.error("with two positions and " + moods + " moods, this map has over 2,147,483,647 states");
        }
        heading = IntStream.range(0, moods)
                .map(mood ->
                        HEADINGS.indexOf(chain.baseNames().get(chain.base(mood)).toLowerCase(Locale.ROOT)))
                .toArray();
        if (Arrays.stream(heading).allMatch(each -> each == REST)) {
            throw chainFile.error("no state is named up, right, down or left, so the creature would never move");
        }
        space = Space.of(
                Factor.numbered("row", map.rows()),
                Factor.numbered("column", map.columns()),
                Factor.numbered("prey-row", map.rows()),
                Factor.numbered("prey-column", map.columns()),
                new Factor("mood", moods, chain.names()));
        moves = IntStream.range(0, 4 * cells)
                .map(move -> map.neighbour(move / 4, ARROWS.get(move % 4)))
                .map(cell -> cell >= 0 && map.at(cell) != '#' ? cell : -1)
                .toArray();
        open = new int[cells * moods];
        allowedChance = new double[open.length];
        for (int i = 0; i < open.length; i++) {
            int cell = i / moods;
            int mood = i % moods;
            int ways = IntStream.range(0, 4)
                    .map(way -> moves[4 * cell + way] < 0 ? 0 : 1 << way)
                    .sum();
            int onwards = turnBack || heading[mood] == REST ? ways : ways & ~(1 << ((heading[mood] + 2) % 4));
            // In a dead end, turning back is all that is left.
            int allowed = onwards == 0 ? ways : onwards;
            open[i] = allowed;
            allowedChance[i] = chain.chance(mood, next -> isAllowed(allowed, next));
        }
        checkNeverStuck();
    }

    private boolean isAllowed(int ways, int mood) {
        return heading[mood] == REST || (ways & (1 << heading[mood])) != 0;
    }

    private int moved(int cell, int mood) {
        return heading[mood] == REST ? cell : moves[4 * cell + heading[mood]];
    }

    private void checkNeverStuck() {
        var reached = new StateIndex();
        Arrays.stream(dens).forEach(den -> reached.add(den * moods));
        for (int number = 0; number < reached.size(); number++) {
            int at = reached.state(number);
            if (allowedChance[at] == 0) {
                throw map.error(
                        at / moods,
                        "here, in the mood '" + chain.names().get(at % moods)
                                + "', the chain allows the creature no move; give that row a chance to turn or to rest");
            }
            chain.moves(at % moods, (next, chance) -> {
                if (isAllowed(open[at], next)) {
                    reached.add(moved(at / moods, next) * moods + next);
                }
            });
        }
    }

    @Override
    public List<String> warnings() {
        return warnings;
    }

    @Override
    public Space space() {
        return space;
    }

    @Override
    public Scene draw(int state, double progress) {
        int prey = state / moods % cells;
        int way = heading[state % moods];
        Cell creature =
                new Cell(way == REST ? "z" : "M", 0xffaf00, way == REST ? List.of() : List.of(ARROWS.get(way)), "");
        Cell[] board = new Cell[cells];
        Arrays.setAll(board, cell -> map.at(cell) == '#' ? Cell.of("#", 0x4e4e4e) : Cell.of("", 0xe4e4e4));
        board[prey] = creature;
        board[state / moods / cells] = Cell.AGENT;
        return new Board("", map.columns(), List.of(board));
    }

    @Override
    public List<String> actions() {
        return Stream.concat(HEADINGS.stream(), Stream.of("wait")).toList();
    }

    @Override
    public List<Ending> endings() {
        return List.of(CAUGHT);
    }

    @Override
    public void starts(Starts out) {
        for (int start : starts) {
            for (int den : dens) {
                out.add(1.0 / starts.length / dens.length, (start * cells + den) * moods);
            }
        }
    }

    @Override
    public void outcomes(int state, int action, Outcomes out) {
        int creature = state % (cells * moods);
        int prey = creature / moods;
        int mood = creature % moods;
        int from = state / (cells * moods);
        int agent = action < 4 && moves[4 * from + action] >= 0 ? moves[4 * from + action] : from;
        if (agent == prey) {
            out.add(1, agent * cells * moods + creature, 1, CAUGHT);
            return;
        }
        for (int edge = chain.firstEdge(mood); edge < chain.firstEdge(mood + 1); edge++) {
            int next = chain.target(edge);
            if (isAllowed(open[creature], next)) {
                int cell = moved(prey, next);
                out.add(
                        chain.probability(edge) / allowedChance[creature],
                        (agent * cells + cell) * moods + next,
                        cell == agent ? 1 : 0,
                        cell == agent ? CAUGHT : null);
            }
        }
    }
}
