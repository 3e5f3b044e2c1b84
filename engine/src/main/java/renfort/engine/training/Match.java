package renfort.engine.training;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import renfort.api.Drawable;
import renfort.api.Factor;
import renfort.api.Mapped;
import renfort.api.Rng;
import renfort.api.Row;
import renfort.api.Space;
import renfort.api.scene.Board;
import renfort.api.scene.Scene;
import renfort.api.scene.Sheet;
import renfort.api.setting.Numbers;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.results.Evaluation;
import renfort.engine.results.ValueTable;
import renfort.engine.views.TableBoards;

/** Episodes of a world played one step at a time, by a frozen policy or by a person, and what they look like. */
public final class Match {
    private final World world;
    private final @Nullable Agent agent;
    private final Episode episode;
    private final Rng ties;
    private long number;
    private @Nullable List<Board> valueMaps;

    /** With a run's seed and agent, these are the episodes of its evaluation. */
    public Match(Experiment experiment, World world, @Nullable Agent agent, long seed) {
        this.world = world;
        this.agent = agent;
        Clock.ScheduledRate gamma = new Clock(world.problem().space()).follow(experiment.get(RunSettings.GAMMA), 1);
        episode =
                new Episode(world, Purpose.EVALUATION_ENVIRONMENT.random(seed), gamma, Evaluator.timeLimit(experiment));
        ties = Purpose.EVALUATION_TIES.random(seed);
        begin();
    }

    public World world() {
        return world;
    }

    /** Starts the next episode. */
    public void begin() {
        number++;
        inWorld(episode::begin);
    }

    /** Plays an action, and says whether it was legal. */
    public boolean play(int action) {
        boolean legal = world.problem().legal().isLegal(episode.next(), action);
        if (legal) {
            inWorld(() -> episode.take(action));
        }
        return legal;
    }

    public void playGreedy() {
        play(requireNonNull(agent)
                .read(
                        "while it was watched",
                        learner -> learner.row(episode.next()).bestAction(ties)));
    }

    public boolean isOver() {
        return episode.isOver();
    }

    public long episodeNumber() {
        return number;
    }

    /** This episode so far. */
    public Evaluation score() {
        Map<String, Double> measures = new LinkedHashMap<>();
        IntStream.range(0, world.measures().size())
                .forEach(i -> measures.put(world.measures().get(i), episode.measured(i)));
        return new Evaluation(
                1, episode.length(), episode.total(), isOver() ? Map.of(episode.endingName(), 1L) : Map.of(), measures);
    }

    public Drawable.Tempo tempo() {
        return world.environment() instanceof Drawable drawable
                ? drawable.tempo()
                : new Drawable.Tempo(3, 1, OptionalInt.empty());
    }

    /** The world's own scene, or else the state's named factors. */
    public Scene scene(double progress) {
        int state = episode.next();
        if (world.environment() instanceof Drawable drawable) {
            return world.plugin().call("while drawing itself", () -> drawable.draw(state, progress));
        }
        Space space = world.problem().space();
        return new Sheet(
                "",
                List.of(
                        space.factors().stream().map(Factor::name).toList(),
                        IntStream.range(0, space.factors().size())
                                .mapToObj(i -> space.factors().get(i).label(space.value(state, i)))
                                .toList()));
    }

    /** What the agent thinks: the map of its values that it is on, or else the values of its actions here. */
    public Scene overlay(ValueTable table) {
        if (valueMaps == null) {
            valueMaps = TableBoards.both(table, "");
        }
        if (!valueMaps.isEmpty() && world.environment() instanceof Mapped mapped) {
            return valueMaps.get(mapped.place(episode.next()).map());
        }
        Row row = requireNonNull(agent).read("while it was watched", learner -> learner.row(episode.next()));
        int[] shown =
                IntStream.range(0, row.size()).filter(row::isLegal).limit(8).toArray();
        return new Sheet(
                "",
                List.of(
                        Arrays.stream(shown)
                                .mapToObj(world.problem().actions()::get)
                                .toList(),
                        Arrays.stream(shown)
                                .mapToObj(action -> Numbers.round(row.value(action), 3))
                                .toList()));
    }

    private void inWorld(Runnable work) {
        world.plugin().run("in episode " + number + ", step " + (episode.length() + 1), work);
    }
}
