package renfort.engine.training;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import renfort.api.Ability;
import renfort.api.ActionValues;
import renfort.api.Explorer;
import renfort.api.ExplorerProvider;
import renfort.api.InputException;
import renfort.api.Learner;
import renfort.api.LearnerProvider;
import renfort.api.Policy;
import renfort.api.Problem;
import renfort.api.Rate;
import renfort.api.Rng;
import renfort.api.kit.QTable;
import renfort.api.setting.FrozenValues;
import renfort.api.setting.Input;
import renfort.api.setting.Parameter;
import renfort.api.setting.Schedule;
import renfort.api.setting.Settings;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.RunSettings;

/** One seed's learner and explorer, wired to each other, to the clock and to their generators. */
public final class Agent {
    final Plugin learnerPlugin;
    final Plugin explorerPlugin;
    final Clock clock;
    final Clock.ScheduledRate gamma;
    final Rng explorerRandom;
    final Explorer explorer;
    final Learner learner;
    // The schedule named alpha, which a trace shows beside each change.
    Clock.@Nullable ScheduledRate alpha;
    private final Input from;
    private boolean askedForStart;
    private final Rng learnerRandom;
    private final World world;
    private final long seed;

    public Agent(Experiment experiment, World world, long seed) {
        this.world = world;
        this.seed = seed;
        learnerPlugin = experiment.plugin(Kind.LEARNER);
        explorerPlugin = experiment.plugin(Kind.EXPLORER);
        clock = new Clock(world.problem().space());
        gamma = clock.follow(experiment.get(RunSettings.GAMMA), 1);
        learnerRandom = Purpose.LEARNER.random(seed);
        explorerRandom = Purpose.EXPLORER.random(seed);
        from = experiment.get(RunSettings.FROM);
        var forExplorer = new Request(experiment.settings(Kind.EXPLORER), 1);
        var forLearner =
                new Request(experiment.settings(Kind.LEARNER), world.problem().actionCount());
        explorer = explorerPlugin.call(
                "while starting",
                () -> requireNonNull(((ExplorerProvider) explorerPlugin.provider()).create(forExplorer)));
        learner = learnerPlugin.call(
                "while starting",
                () -> requireNonNull(((LearnerProvider) learnerPlugin.provider()).create(forLearner)));
        if (from instanceof FrozenValues && !askedForStart) {
            throw new InputException("from: " + learnerPlugin + " cannot start from another run's action values");
        }
    }

    public World world() {
        return world;
    }

    /** The discount now in force. */
    public double gamma() {
        return gamma.now();
    }

    Plugin plugin(Kind kind) {
        return kind == Kind.LEARNER ? learnerPlugin : kind == Kind.EXPLORER ? explorerPlugin : world.plugin();
    }

    /** A step of the training episode under way, in words. */
    String moment(long step) {
        return "in episode " + (clock.episodes() + 1) + ", step " + step + " (seed " + seed + ")";
    }

    /** Reads the learner's values, and blames it if that fails. */
    <T> T read(String when, Function<ActionValues, T> reader) {
        return learnerPlugin.call(when, () -> reader.apply(learner));
    }

    void save(DataOutput out) throws IOException {
        clock.save(out);
        out.writeLong(learnerRandom.state());
        out.writeLong(explorerRandom.state());
        saveSection(learnerPlugin, learner::save, out);
        saveSection(explorerPlugin, explorer::save, out);
    }

    /** Reads the start of a saved training, which is all that evaluation needs. */
    public void restore(DataInput in) throws IOException {
        clock.restore(in);
        long learnerState = in.readLong();
        explorerRandom.restore(in.readLong());
        restoreSection(learnerPlugin, learner::restore, in);
        restoreSection(explorerPlugin, explorer::restore, in);
        learnerRandom.restore(learnerState);
    }

    @FunctionalInterface
    private interface Transfer<S> {
        void apply(S stream) throws IOException;
    }

    /** Each plugin gets a section of its own, so that one that reads too much or too little is caught. */
    private static void saveSection(Plugin plugin, Transfer<DataOutput> save, DataOutput out) throws IOException {
        byte[] section = plugin.call("while saving", () -> {
            var bytes = new ByteArrayOutputStream();
            save.apply(new DataOutputStream(bytes));
            return bytes.toByteArray();
        });
        out.writeInt(section.length);
        out.write(section);
    }

    private static void restoreSection(Plugin plugin, Transfer<DataInput> restore, DataInput in) throws IOException {
        byte[] section = new byte[in.readInt()];
        in.readFully(section);
        plugin.call("while restoring", () -> {
            var bytes = new ByteArrayInputStream(section);
            restore.apply(new DataInputStream(bytes));
            if (bytes.available() > 0) {
                throw new PluginFailure.Breach("restore() read less than save() wrote");
            }
            return section;
        });
    }

    private final class Request implements LearnerProvider.Request, ExplorerProvider.Request {
        private final Settings settings;
        private final int visitCounts;

        Request(Settings settings, int visitCounts) {
            this.settings = settings;
            this.visitCounts = visitCounts;
        }

        @Override
        public <T> T get(Parameter<T> parameter) {
            return settings.get(parameter);
        }

        @Override
        public Problem problem() {
            return world.problem();
        }

        @Override
        public Rng random() {
            return learnerRandom;
        }

        @Override
        public Rate rate(Parameter<Schedule> parameter) {
            Clock.ScheduledRate rate = clock.follow(settings.get(parameter), visitCounts);
            if (alpha == null && parameter.name().equals("alpha")) {
                alpha = rate;
            }
            return rate;
        }

        @Override
        public QTable.Initial initial(QTable.Initial otherwise) {
            askedForStart = true;
            return from instanceof FrozenValues start ? start.over(world.problem(), otherwise) : otherwise;
        }

        @Override
        public Policy policy() {
            return new Behaviour();
        }

        @Override
        public <A extends Ability> A ability(Class<A> type) {
            if (!((LearnerProvider) learnerPlugin.provider()).needs().contains(type)) {
                throw new PluginFailure.Breach(
                        "it asked for " + type.getSimpleName() + ", which needs() does not list");
            }
            return type.cast(world.environment());
        }
    }

    private final class Behaviour implements Policy {
        private final double[] scratch = new double[world.problem().actionCount()];

        @Override
        public void probabilities(int state, double[] chances) {
            explorer.probabilities(learner.row(state), chances);
        }

        @Override
        public int draw(int state, Rng random) {
            probabilities(state, scratch);
            return random.pick(scratch);
        }
    }
}
