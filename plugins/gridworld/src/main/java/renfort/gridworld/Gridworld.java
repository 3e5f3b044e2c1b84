package renfort.gridworld;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import renfort.api.Drawable;
import renfort.api.Ending;
import renfort.api.Features;
import renfort.api.Feedback;
import renfort.api.Mapped;
import renfort.api.Model;
import renfort.api.Rng;
import renfort.api.Snapshots;
import renfort.api.Space;
import renfort.api.scene.Arrow;
import renfort.api.scene.Board;
import renfort.api.scene.Scene;
import renfort.api.setting.Range;
import renfort.api.vector.Box;
import renfort.api.vector.Senses;

/** Walks on a {@link Terrain}. Every move is worked out beforehand, so a step is a look-up. */
final class Gridworld implements Snapshots.Memoryless, Model, Mapped, Features, Senses, Drawable {
    private static final Ending GOAL = Ending.success("goal");
    private static final Ending HOLE = Ending.failure("hole");
    private static final List<Arrow> DIRECTIONS = List.of(Arrow.UP, Arrow.RIGHT, Arrow.DOWN, Arrow.LEFT);
    private static final int SLIP_BITS = 53;

    record Rewards(double step, double goal, double hole, double cliff) {}

    private final Terrain terrain;
    private final Rewards rewards;
    private final Space space;
    private final int[] starts;
    private final double stepReward;
    // The state after each state and direction; its complement where that is a cliff, a goal or a hole.
    private final int[] moves;
    private final char[] symbols;
    private final double slip;
    private final long slipThreshold;

    Gridworld(Terrain terrain, double slip, Rewards rewards) {
        this.terrain = terrain;
        this.rewards = rewards;
        this.slip = slip;
        slipThreshold = (long) Math.scalb(slip, SLIP_BITS);
        space = terrain.space();
        starts = terrain.startStates();
        stepReward = rewards.step;
        symbols = new char[space.size()];
        for (int state = 0; state < symbols.length; state++) {
            symbols[state] = terrain.map().at(terrain.cell(state));
        }
        moves = new int[4 * space.size()];
        Arrays.setAll(moves, move -> {
            int next = terrain.move(move / 4, DIRECTIONS.get(move % 4));
            return "CGH".indexOf(symbols[next]) < 0 ? next : ~next;
        });
    }

    @Override
    public Space space() {
        return space;
    }

    @Override
    public List<String> actions() {
        return List.of("up", "right", "down", "left");
    }

    @Override
    public List<Ending> endings() {
        return List.of(GOAL, HOLE);
    }

    @Override
    public int reset(Rng random) {
        return starts[starts.length == 1 ? 0 : random.nextInt(starts.length)];
    }

    @Override
    public int step(int state, int action, Rng random, Feedback feedback) {
        int move = moves[4 * state + (slipThreshold == 0 ? action : slipped(action, random))];
        if (move >= 0) {
            feedback.reward(stepReward);
            return move;
        }
        int next = ~move;
        switch (symbols[next]) {
            case 'C' -> {
                feedback.reward(rewards.cliff);
                return reset(random) + terrain.key(state);
            }
            case 'G' -> {
                feedback.reward(rewards.goal);
                feedback.end(GOAL);
            }
            default -> {
                feedback.reward(rewards.hole);
                feedback.end(HOLE);
            }
        }
        return next;
    }

    /** Written without a branch, because no processor can predict a slip. */
    private int slipped(int action, Rng random) {
        long bits = random.nextLong();
        int slips = (int) (((bits >>> (Long.SIZE - SLIP_BITS)) - slipThreshold) >> 63);
        int quarterTurns = 1 | ((int) bits & 2);
        return (action + (slips & quarterTurns)) & 3;
    }

    @Override
    public void starts(Starts out) {
        for (int start : starts) {
            out.add(1.0 / starts.length, start);
        }
    }

    @Override
    public void outcomes(int state, int action, Outcomes out) {
        landing(state, action, 1 - slip, out);
        landing(state, (action + 1) % 4, slip / 2, out);
        landing(state, (action + 3) % 4, slip / 2, out);
    }

    private void landing(int state, int direction, double probability, Outcomes out) {
        int move = moves[4 * state + direction];
        int next = Math.max(move, ~move);
        switch (symbols[next]) {
            case 'C' ->
                starts((share, start) -> out.add(probability * share, start + terrain.key(state), rewards.cliff, null));
            case 'G' -> out.add(probability, next, rewards.goal, GOAL);
            case 'H' -> out.add(probability, next, rewards.hole, HOLE);
            default -> out.add(probability, next, rewards.step, null);
        }
    }

    @Override
    public List<Range> bounds() {
        return space.factors().stream()
                .map(factor -> new Range(0, factor.size()))
                .toList();
    }

    @Override
    public void features(int state, double[] into) {
        for (int factor = 0; factor < into.length; factor++) {
            into[factor] = space.value(state, factor) + 0.5;
        }
    }

    /** The row, the column, and the key if there is one. */
    @Override
    public Box observations() {
        return Box.of(space.factors().stream()
                .map(factor -> new Range(0, factor.size() - 1))
                .toArray(Range[]::new));
    }

    @Override
    public void observe(int state, float[] into) {
        for (int factor = 0; factor < into.length; factor++) {
            into[factor] = (float) space.value(state, factor);
        }
    }

    @Override
    public Scene draw(int state, double progress) {
        return Tiles.around(terrain.map(), terrain.cell(state), terrain.key(state) == 1);
    }

    @Override
    public List<Board> maps() {
        return terrain.hasKeys()
                ? List.of(Tiles.board("without the key", terrain.map()), Tiles.board("with the key", terrain.map()))
                : List.of(Tiles.board("", terrain.map()));
    }

    @Override
    public Place place(int state) {
        return new Place(terrain.key(state), space.value(state, 0), space.value(state, 1));
    }

    @Override
    public Optional<Arrow> arrow(int action) {
        return Optional.of(DIRECTIONS.get(action));
    }
}
