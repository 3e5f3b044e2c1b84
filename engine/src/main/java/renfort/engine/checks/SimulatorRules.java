package renfort.engine.checks;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import renfort.api.setting.Range;
import renfort.api.vector.Box;
import renfort.api.vector.Visible;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.catalog.PluginThread;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.vector.RandomWalker;
import renfort.engine.world.EnvironmentAdapter;
import renfort.engine.world.World;

/** The rules for simulators, and for what an environment shows to a network, tried on random play. */
final class SimulatorRules {
    private static final int MOVES = 10_000;

    private final Experiment experiment;
    private final Findings findings;
    private final long timeLimit;
    private List<Integer> reference = List.of();

    /** The experiment learns in batches. */
    SimulatorRules(Experiment experiment, Findings findings) {
        this.experiment = experiment;
        this.findings = findings;
        timeLimit = experiment.get(RunSettings.MAX_STEPS).orElse(Long.MAX_VALUE);
    }

    void checkSimulator() {
        if (plays() && check("the same seed gives the same episodes", this::sameSeed)) {
            check("instances share no state", this::independent);
            check("nothing is kept between episodes", this::forgetful);
            check("observing and drawing change nothing", this::looking);
        }
    }

    /** For an environment that has passed its own rules. */
    void checkSenses() {
        if (plays()) {
            check("what it observes depends on the episode alone", (one, other) -> {
                forgetful(one, other);
                independent(one, other);
                one.observed().byState().ifPresent(adapter -> byState(one, adapter, other));
            });
        }
    }

    private boolean plays() {
        return check("observations and rewards are finite, and some action is always legal", (world, unused) -> {
                    world.keys();
                    reference = walk(walker(world, 0));
                })
                && check("numbers said to run from 0 to 1 do", this::inUnitRange);
    }

    /** Each rule gets two worlds, and a failure to close them is its failure. */
    private boolean check(String rule, BiConsumer<World, World> test) {
        return findings.check(rule, () -> {
            try (World one = World.build(experiment, 0);
                    World other = one.copy(experiment, 0, 1)) {
                test.accept(one, other);
            }
        });
    }

    private RandomWalker walker(World world, long seed) {
        return new RandomWalker(world, seed, timeLimit);
    }

    private static List<Integer> walk(RandomWalker walker) {
        return walk(walker, () -> {});
    }

    private static List<Integer> walk(RandomWalker walker, Runnable between) {
        return walker.steps(MOVES, () -> {
            PluginThread.progress();
            between.run();
        });
    }

    /** Networks normalise all other numbers, and take these as they come. */
    private void inUnitRange(World world, World unused) {
        RandomWalker walker = walker(world, 0);
        Box box = world.observed().observations();
        int[] unit = IntStream.range(0, box.size())
                .filter(at -> box.range(at).equals(Range.UNIT))
                .toArray();
        for (int move = 0; move < MOVES / 10; move++) {
            PluginThread.progress();
            walker.step();
            float[] seen = walker.observation();
            for (int at : unit) {
                Findings.require(
                        seen[at] >= 0 && seen[at] <= 1,
                        () -> "The number at index " + at + " is " + seen[at]
                                + ". Scale it, or declare its true range in observations().");
            }
        }
    }

    private void sameSeed(World world, World unused) {
        Findings.require(walk(walker(world, 0)).equals(reference), PluginCheck.PLAYS_DIFFER);
    }

    private void independent(World one, World other) {
        List<Integer> interleaved;
        try {
            interleaved = walk(walker(one, 0), walker(other, 1)::step);
        } catch (IndexOutOfBoundsException e) {
            throw new PluginFailure.Breach(PluginFailure.explain(e) + ". " + PluginCheck.INSTANCES_INTERFERE);
        }
        Findings.require(interleaved.equals(reference), PluginCheck.INSTANCES_INTERFERE);
    }

    private void forgetful(World world, World unused) {
        walk(walker(world, 1));
        Findings.require(walk(walker(world, 0)).equals(reference), PluginCheck.REMEMBERS);
    }

    private void looking(World world, World unused) {
        RandomWalker walker = walker(world, 0);
        for (int expected : reference.subList(0, MOVES / 30)) {
            PluginThread.progress();
            Findings.require(
                    walker.step() == expected,
                    "An episode that is looked at differs from one that is not. observe(), isLegal() and draw() must change no field.");
            walker.look();
            world.ability(Visible.class).ifPresent(visible -> requireNonNull(visible.draw(1), "draw() returned null"));
        }
    }

    private void byState(World world, EnvironmentAdapter played, World idle) {
        RandomWalker walker = walker(world, 0);
        int size = world.observed().observations().size();
        for (int move = 0; move < MOVES; move++) {
            PluginThread.progress();
            walker.step();
            float[] present = new float[size];
            float[] asked = new float[size];
            played.observe(present);
            idle.observed().byState().orElseThrow().observe(played.state(), asked);
            Findings.require(
                    Arrays.equals(present, asked),
                    "It has a Model, so it is graded state by state, yet observe() reads fields that step() changes. It must go by its state alone.");
        }
    }
}
