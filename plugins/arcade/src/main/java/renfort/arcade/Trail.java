package renfort.arcade;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import renfort.api.Drawable;
import renfort.api.Ending;
import renfort.api.Factor;
import renfort.api.Feedback;
import renfort.api.Rng;
import renfort.api.Snapshots;
import renfort.api.Space;
import renfort.api.kit.MarkovChain;
import renfort.api.scene.Scene;
import renfort.api.vector.Box;
import renfort.api.vector.Senses;

/**
 * Dodge's rules. The trail scrolls a cell a step. A jump or a duck lasts three steps, and creatures make up their minds
 * three cells ahead, so every hit can be avoided. The agent sees its pose, the next creature and the next coin.
 */
final class Trail implements Snapshots, Drawable, Senses {
    static final List<String> MOODS = List.of("walk", "fly", "sleep");
    static final int WALK = 0;
    static final int FLY = 1;
    static final int NONE = -1;
    static final int HIGH = 1;
    /** The cells kept, of which the runner is on the one at {@link #HERE}. */
    static final int CELLS = 18;

    static final int HERE = 3;
    static final int MOVE_STEPS = 3;
    private static final int SETTLED = 3;
    private static final int SIGHT = 7;
    private static final int LEAST_GAP = 5;
    private static final Ending HIT = Ending.failure("hit");

    private final MarkovChain chain;
    private final List<String> warnings;
    private final int[] moods;
    // For each cell: its creature's state in the chain, and its coin's height.
    private final int[] creatures = new int[CELLS];
    private final int[] coins = new int[CELLS];
    // 0 while running, then the steps of a jump, then those of a duck.
    private int pose;
    private int sinceCreature;
    private int distance;

    Trail(MarkovChain chain, int[] moods, List<String> warnings) {
        this.warnings = warnings;
        this.chain = chain;
        this.moods = moods;
    }

    @Override
    public List<String> warnings() {
        return warnings;
    }

    @Override
    public Space space() {
        return Space.of(
                Factor.labelled("pose", "run", "rise", "top", "fall", "crouch", "slide", "recover"),
                Factor.numbered("creature-in", SIGHT + 1),
                new Factor("mood", 3, MOODS),
                Factor.numbered("coin-in", SIGHT + 1),
                Factor.labelled("coin", "low", "high"));
    }

    @Override
    public List<String> actions() {
        return List.of("run", "jump", "duck");
    }

    @Override
    public List<Ending> endings() {
        return List.of(HIT);
    }

    @Override
    public List<String> measures() {
        return List.of("score");
    }

    @Override
    public int reset(Rng random) {
        Arrays.fill(creatures, NONE);
        Arrays.fill(coins, NONE);
        pose = 0;
        sinceCreature = LEAST_GAP;
        distance = 0;
        for (int i = 0; i < CELLS - HERE - SIGHT; i++) {
            scroll(random);
        }
        return state();
    }

    @Override
    public int step(int state, int action, Rng random, Feedback feedback) {
        pose = pose % MOVE_STEPS != 0 ? pose + 1 : action == 0 ? 0 : 1 + MOVE_STEPS * (action - 1);
        scroll(random);
        distance++;
        boolean aloft = pose >= 1 && pose <= MOVE_STEPS;
        if (coins[HERE] == (aloft ? HIGH : 0)) {
            coins[HERE] = NONE;
            feedback.reward(1);
            feedback.measure(0, 1);
        }
        if ((mood(HERE) == WALK && !aloft) || (mood(HERE) == FLY && pose <= MOVE_STEPS)) {
            feedback.reward(-10);
            feedback.end(HIT);
        }
        return state();
    }

    private void scroll(Rng random) {
        System.arraycopy(creatures, 1, creatures, 0, CELLS - 1);
        System.arraycopy(coins, 1, coins, 0, CELLS - 1);
        for (int cell = HERE + SETTLED; cell < CELLS - 1; cell++) {
            creatures[cell] = creatures[cell] == NONE ? NONE : chain.next(creatures[cell], any -> true, random);
        }
        boolean appears = ++sinceCreature >= LEAST_GAP && random.chance(0.35);
        sinceCreature = appears ? 0 : sinceCreature;
        creatures[CELLS - 1] = appears ? random.nextInt(chain.size()) : NONE;
        coins[CELLS - 1] = !appears && random.chance(0.25) ? random.nextInt(2) : NONE;
    }

    private int mood(int cell) {
        return creatures[cell] == NONE ? NONE : moods[creatures[cell]];
    }

    private int state() {
        int creature = ahead(creatures);
        int coin = ahead(coins);
        int danger = (pose * (SIGHT + 1) + creature) * 3 + (creature == 0 ? 0 : mood(HERE + creature));
        return (danger * (SIGHT + 1) + coin) * 2 + (coin == 0 ? 0 : coins[HERE + coin]);
    }

    /**
     * Three planes of three rows, over the cells in sight. Creatures are in the row of their mood, and coins in that of their
     * height. The runner's plane has a jump in its first row and a duck in its second, at the column of the step that it is in.
     */
    @Override
    public Box observations() {
        return Box.board(3, 3, SIGHT + 1);
    }

    @Override
    public void observe(int state, float[] into) {
        if (pose > 0) {
            into[cell(0, (pose - 1) / MOVE_STEPS, (pose - 1) % MOVE_STEPS)] = 1;
        }
        for (int ahead = 0; ahead <= SIGHT; ahead++) {
            if (mood(HERE + ahead) != NONE) {
                into[cell(1, mood(HERE + ahead), ahead)] = 1;
            }
            if (coins[HERE + ahead] != NONE) {
                into[cell(2, coins[HERE + ahead], ahead)] = 1;
            }
        }
    }

    private static int cell(int plane, int row, int column) {
        return (plane * 3 + row) * (SIGHT + 1) + column;
    }

    /** How far the next one is; 0 if none is in sight. */
    private static int ahead(int[] things) {
        int far = 1;
        while (far <= SIGHT && things[HERE + far] == NONE) {
            far++;
        }
        return far % (SIGHT + 1);
    }

    @Override
    public Runnable snapshot() {
        int[] savedCreatures = creatures.clone();
        int[] savedCoins = coins.clone();
        int[] saved = {pose, sinceCreature, distance};
        return () -> {
            System.arraycopy(savedCreatures, 0, creatures, 0, CELLS);
            System.arraycopy(savedCoins, 0, coins, 0, CELLS);
            pose = saved[0];
            sinceCreature = saved[1];
            distance = saved[2];
        };
    }

    @Override
    public Tempo tempo() {
        return new Tempo(6, 4, OptionalInt.of(0));
    }

    @Override
    public Scene draw(int state, double progress) {
        return new TrailPicture(distance, progress)
                .of(pose, IntStream.range(0, CELLS).map(this::mood).toArray(), coins);
    }
}
