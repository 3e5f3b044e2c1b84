package renfort.engine.tabular;

import java.io.DataInput;
import java.io.DataOutput;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import renfort.api.Explorer;
import renfort.api.Learner;
import renfort.api.Problem;
import renfort.api.Rng;
import renfort.api.Row;
import renfort.api.Transition;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;
import renfort.engine.monitor.Interruption;
import renfort.engine.world.RandomStream;
import renfort.engine.world.UnitRole;
import renfort.engine.world.Units;
import renfort.engine.world.World;

/** Plays a world uniformly at random, and in a hierarchy lets every unit do so, for observers to take notes. */
public final class RandomPlay {
    /** Is told one perception's episodes, as a learner would be. */
    public interface Observer {
        void beginEpisode(int state);

        void observe(Transition step);
    }

    private final World world;
    private final Episode episode;
    private final Rng random;
    private final Learner watcher;
    private final Explorer chooser;

    /** @param observers one for each unit in order, or one for a world without units */
    public RandomPlay(Experiment experiment, World world, List<? extends Observer> observers) {
        this.world = world;
        long seed = experiment.get(RunSettings.SEED);
        episode = Episode.unlearned(experiment, world, RandomStream.ENVIRONMENT.random(seed));
        random = RandomStream.EXPLORER.random(seed);
        if (world.units().isEmpty()) {
            watcher = new Watcher(world.problem(), observers.get(0));
            chooser = new Uniform();
        } else {
            Units units = world.units().get();
            List<UnitAgent> agents = new ArrayList<>();
            for (UnitRole role : units.roles()) {
                agents.add(
                        new UnitAgent(role, new Watcher(role.problem(), observers.get(agents.size())), new Uniform()));
            }
            var team = new Team(units, agents, Team.Telling.ALL);
            watcher = team;
            chooser = team.explorer();
        }
    }

    /** Plays one episode, of so many steps at most, and returns its length. */
    public long episode(long mostSteps, Interruption interruption) {
        world.plugin().run("while it was played at random", () -> {
            episode.begin();
            watcher.beginEpisode(episode.next());
            do {
                interruption.check();
                Row row = watcher.guide(episode.next());
                if (row.legalCount() == 0) {
                    throw episode.deadEnd();
                }
                episode.take(chooser.choose(row, random));
                watcher.learn(episode);
            } while (!episode.isOver() && episode.length() < mostSteps);
            watcher.endEpisode(episode);
        });
        return episode.length();
    }

    private static final class Uniform implements Explorer {
        @Override
        public int choose(Row row, Rng random) {
            return row.anyAction(random);
        }

        @Override
        public void probabilities(Row row, double[] chances) {
            Arrays.setAll(chances, action -> row.isLegal(action) ? 1.0 / row.legalCount() : 0);
        }
    }

    /** A learner that learns nothing. */
    private static final class Watcher implements Learner {
        private final Observer observer;
        private final Row row;
        private final double[] zeros;

        Watcher(Problem problem, Observer observer) {
            this.observer = observer;
            row = new Row(problem);
            zeros = new double[problem.actionCount()];
        }

        @Override
        public Row row(int state) {
            return row.load(state, zeros);
        }

        @Override
        public void beginEpisode(int state) {
            observer.beginEpisode(state);
        }

        @Override
        public void learn(Transition step) {
            observer.observe(step);
        }

        @Override
        public void save(DataOutput out) {}

        @Override
        public void restore(DataInput in) {}
    }
}
