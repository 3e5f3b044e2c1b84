package renfort.engine.tabular;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import renfort.api.Drawable;
import renfort.api.Factor;
import renfort.api.Mapped;
import renfort.api.Space;
import renfort.api.scene.Board;
import renfort.api.scene.Scene;
import renfort.api.scene.Sheet;
import renfort.api.setting.Numbers;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.play.Evaluator;
import renfort.engine.results.Evaluation;
import renfort.engine.results.ValueTable;
import renfort.engine.training.Clock;
import renfort.engine.views.TableMaps;
import renfort.engine.world.RandomStream;
import renfort.engine.world.World;

/** Episodes of a world played one step at a time, by a frozen policy or by a person, and what they look like. */
public final class TabularPlaythrough {
    private final World world;
    private final @Nullable Agent agent;
    private final Episode episode;
    private final @Nullable IntUnaryOperator greedy;
    private long number;
    private @Nullable List<Board> valueMaps;

    /** With a run's seed and agent, these are the episodes of its evaluation. */
    public TabularPlaythrough(Experiment experiment, World world, @Nullable Agent agent, long seed) {
        this.world = world;
        this.agent = agent;
        Clock.ScheduledRate gamma = new Clock()
                .follow(experiment.get(RunSettings.GAMMA), world.problem().space(), 1);
        episode = new Episode(
                world, RandomStream.EVALUATION_ENVIRONMENT.random(seed), gamma, Evaluator.timeLimit(experiment));
        greedy = agent == null ? null : agent.greedy(RandomStream.EVALUATION_TIES.random(seed));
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

    /** Plays an action for one frame, and says whether it was legal. */
    public boolean play(int action) {
        boolean legal = world.allows(episode.next(), action);
        playFrame(state -> action);
        return legal;
    }

    /** Plays the frozen policy for one frame. */
    public void playGreedy() {
        playFrame(state -> requireNonNull(agent)
                .read("while it was watched", learner -> requireNonNull(greedy).applyAsInt(state)));
    }

    private void playFrame(IntUnaryOperator policy) {
        for (int steps = tempo().stepsPerFrame(); steps > 0 && !isOver(); steps--) {
            int action = policy.applyAsInt(episode.next());
            if (world.allows(episode.next(), action)) {
                inWorld(() -> episode.take(action));
            }
        }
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
                1,
                episode.length(),
                episode.total(),
                isOver() ? Map.of(episode.endingName(), 1L) : Map.of(),
                measures,
                episode.failure());
    }

    public Drawable.Tempo tempo() {
        return world.ability(Drawable.class).map(Drawable::tempo).orElse(new Drawable.Tempo(3, 1, OptionalInt.empty()));
    }

    /** The world's own scene, or else the state's named factors. */
    public Scene scene(double progress) {
        int state = episode.next();
        Optional<Drawable> drawable = world.ability(Drawable.class);
        if (drawable.isPresent()) {
            return world.plugin()
                    .call("while drawing itself", () -> drawable.get().draw(state, progress));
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
            valueMaps = TableMaps.both(table, "");
        }
        if (!valueMaps.isEmpty() && world.environment() instanceof Mapped mapped) {
            return valueMaps.get(mapped.place(episode.next()).map());
        }
        Map<String, Double> opinion =
                requireNonNull(agent).read("while it was watched", learner -> agent.opinion(episode.next()));
        return new Sheet(
                "",
                List.of(
                        opinion.keySet().stream().limit(8).toList(),
                        opinion.values().stream()
                                .limit(8)
                                .map(value -> Numbers.round(value, 3))
                                .toList()));
    }

    private void inWorld(Runnable work) {
        world.plugin().run("in episode " + number + ", step " + (episode.length() + 1), work);
    }
}
