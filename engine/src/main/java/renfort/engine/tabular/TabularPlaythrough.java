package renfort.engine.tabular;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import renfort.api.Drawable;
import renfort.api.Mapped;
import renfort.api.scene.Board;
import renfort.api.scene.Scene;
import renfort.engine.catalog.Plugin;
import renfort.engine.experiment.Experiment;
import renfort.engine.monitor.Interruption;
import renfort.engine.play.EpisodeTotals;
import renfort.engine.play.Playthrough;
import renfort.engine.results.ValueTable;
import renfort.engine.views.ObservationSheet;
import renfort.engine.views.TableMaps;
import renfort.engine.world.RandomStream;
import renfort.engine.world.World;

/** The playthrough of a world whose states are numbers. With a run's seed and agent, these are the episodes of its evaluation. */
public final class TabularPlaythrough implements Playthrough {
    private final World world;

    private final @Nullable Agent agent;
    private final Episode episode;
    private final @Nullable IntUnaryOperator greedy;
    private long number;
    private @Nullable List<Board> valueMaps;

    TabularPlaythrough(Experiment experiment, World world, @Nullable Agent agent, long luck) {
        this.world = world;
        this.agent = agent;

        episode = Episode.unlearned(experiment, world, RandomStream.EVALUATION_ENVIRONMENT.random(luck));
        greedy = agent == null ? null : agent.greedy(RandomStream.EVALUATION_TIES.random(luck));
    }

    /** For a person, who has no frozen policy. */
    public static Playthrough byHand(Experiment experiment, World world, long seed) {
        return new TabularPlaythrough(experiment, world, null, seed);
    }

    @Override
    public List<String> moves() {
        return world.problem().actions();
    }

    @Override
    public Drawable.Tempo tempo() {
        return world.tempo();
    }

    @Override
    public void begin() {
        number++;
        inWorld(episode::begin);
    }

    @Override
    public boolean play(int action) {
        boolean legal = world.allows(episode.next(), action);
        playFrame(state -> action);
        return legal;
    }

    @Override
    public void playGreedy() {
        playFrame(state -> requireNonNull(agent)
                .read("while it was watched", learner -> requireNonNull(greedy).applyAsInt(state)));
    }

    private void playFrame(IntUnaryOperator policy) {
        for (int steps = world.tempo().stepsPerFrame(); steps > 0 && !episode.isOver(); steps--) {
            int action = policy.applyAsInt(episode.next());
            if (world.allows(episode.next(), action)) {
                inWorld(() -> episode.take(action));
            }
        }
    }

    @Override
    public void playGreedyEpisode(Interruption interruption) {
        IntUnaryOperator policy = requireNonNull(greedy);
        Plugin chooser = world.units().isPresent() ? world.plugin() : requireNonNull(agent).learnerPlugin;
        Plugin acting = world.plugin();
        number++;
        try {
            episode.begin();
            while (!episode.isOver()) {
                interruption.check();
                acting = chooser;
                int action = policy.applyAsInt(episode.next());
                if (!world.allows(episode.next(), action)) {
                    throw episode.illegal(action);
                }
                acting = world.plugin();
                episode.take(action);
            }
        } catch (CancellationException e) {
            throw e;
        } catch (Throwable e) {
            throw episode.blame(
                    acting,
                    "in evaluation episode " + number + ", step " + (episode.length() + 1) + " (seed "
                            + requireNonNull(agent).seed() + ")",
                    e);
        }
    }

    @Override
    public long episodeNumber() {
        return number;
    }

    @Override
    public EpisodeTotals episode() {
        return episode;
    }

    @Override
    public Scene scene(double progress) {
        int state = episode.next();
        Optional<Drawable> drawable = world.ability(Drawable.class);
        if (drawable.isPresent()) {
            return world.plugin()
                    .call("while drawing itself", () -> drawable.get().draw(state, progress));
        }
        return perception();
    }

    @Override
    public Scene perception() {
        return ObservationSheet.of(world.problem().space(), episode.next());
    }

    @Override
    public Scene overlay(Optional<ValueTable> table) {
        if (valueMaps == null) {
            valueMaps = TableMaps.both(table.orElseThrow(), "");
        }
        if (!valueMaps.isEmpty() && world.has(Mapped.class)) {
            return valueMaps.get(world.as(Mapped.class).place(episode.next()).map());
        }
        Map<String, Double> opinion =
                requireNonNull(agent).read("while it was watched", learner -> agent.opinion(episode.next()));
        List<String> choices = List.copyOf(opinion.keySet());
        List<Double> values = List.copyOf(opinion.values());
        return ObservationSheet.row(choices.size(), choices::get, values::get);
    }

    private void inWorld(Runnable work) {
        world.plugin().run("in episode " + number + ", step " + (episode.length() + 1), work);
    }
}
