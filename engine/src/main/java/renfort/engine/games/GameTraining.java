package renfort.engine.games;

import java.io.DataInput;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.api.scene.Graph;
import renfort.api.setting.Input;
import renfort.engine.catalog.Catalog;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Experiment;
import renfort.engine.experiment.Lineup;
import renfort.engine.files.IoConsumer;
import renfort.engine.play.FrozenPolicy;
import renfort.engine.results.Budget;
import renfort.engine.results.Grade;
import renfort.engine.results.Learned;
import renfort.engine.results.NumberTable;
import renfort.engine.results.TrainingSummary;
import renfort.engine.results.ValueTable;
import renfort.engine.training.SeedTraining;
import renfort.engine.world.Closing;
import renfort.engine.world.Player;
import renfort.engine.world.World;

/**
 * The training of a world that has several players. Each learner has a training of its own, in games whose other players move as
 * they would now, exploring included. The first learner leads: the budget, the curve and the scores are its own, and the others keep
 * up with its steps.
 */
public final class GameTraining implements SeedTraining {
    /** The steps that one learner takes before the others catch up. Stored runs depend on it. */
    private static final long ROUND = 256;

    private record Member(String player, Experiment experiment, SeedTraining training) {
        List<Integer> seats() {
            return experiment.lineup().seats();
        }
    }

    private final Experiment experiment;
    private final Lineup lineup;
    // Where whole games are played.
    private final World arena;
    private final long seed;
    private final FrozenPlayers frozen;
    private final List<Member> members = new ArrayList<>();
    private final SeedTraining lead;

    /** @param start makes the training of one learner */
    public GameTraining(Experiment experiment, World arena, long seed, Catalog catalog, Start start) {
        this.experiment = experiment;
        this.arena = arena;
        this.seed = seed;
        lineup = experiment.lineup();
        frozen = new FrozenPlayers(experiment, seed, Draft.EMPTY, catalog, start);
        lead = Closing.onFailure(this::closeOwn, () -> seat(catalog, start));
    }

    /** Makes each learner's training, and returns the first. */
    private SeedTraining seat(Catalog catalog, Start start) {
        experiment
                .learners()
                .forEach((player, own) -> members.add(new Member(player, own, start.inOwnWorld(own, seed, catalog))));
        if (members.isEmpty()) {
            throw new InputException("every player has a policy, so none is left for what was learned");
        }
        members.forEach(
                member -> member.training.policy().world().seat().orElseThrow().face(rivals(member, true)));
        return members.get(0).training;
    }

    private Optional<Member> memberAt(int player) {
        return members.stream()
                .filter(member -> member.seats().contains(player))
                .findFirst();
    }

    /** Who moves each player in a member's games, when it does not. */
    private List<Player> rivals(Member member, boolean exploring) {
        return lineup.everyone().stream()
                .map(player -> {
                    if (lineup.policies().containsKey(player)) {
                        return frozen.fixed(player);
                    }
                    Member other = memberAt(player).orElseThrow();
                    return other.equals(member)
                                    && member.seats().size() > 1
                                    && !lineup.opponent().equals(Lineup.SELF)
                            ? frozen.opponent(player)
                            : other.training.policy().player(exploring);
                })
                .toList();
    }

    /** The first learner's own. */
    public SeedTraining lead() {
        return lead;
    }

    private Stream<Member> followers() {
        return members.stream().skip(1);
    }

    /** Followers go by the lead's steps alone, so where slices fall changes nothing. They stop only where they can be saved. */
    @Override
    public void advance(long untilStep, long untilEpisode) {
        var budget = new Budget(untilEpisode, untilStep);
        while (!lead.hasReached(budget)) {
            long roundEnd = members.size() == 1 ? untilStep : (lead.steps() / ROUND + 1) * ROUND;
            followers().map(Member::training).forEach(follower -> {
                follower.advance(roundEnd, Long.MAX_VALUE);
                if (!follower.canBeSaved()) {
                    follower.advance(Long.MAX_VALUE, follower.episodes() + 1);
                }
            });
            lead.advance(Math.min(untilStep, roundEnd), untilEpisode);
        }
    }

    @Override
    public void specialise() {
        members.forEach(member -> member.training.specialise());
    }

    @Override
    public void breakOff() {
        lead.breakOff();
    }

    @Override
    public long steps() {
        return lead.steps();
    }

    @Override
    public long episodes() {
        return lead.episodes();
    }

    @Override
    public boolean canBeSaved() {
        return lead.canBeSaved();
    }

    @Override
    public boolean hasReached(Budget budget) {
        return lead.hasReached(budget);
    }

    @Override
    public NumberTable curve() {
        return lead.curve();
    }

    @Override
    public void adoptErrors(NumberTable stored) {
        lead.adoptErrors(stored);
    }

    @Override
    public Optional<ValueTable> mappedTable() {
        return lead.mappedTable();
    }

    @Override
    public FrozenPolicy policy() {
        Member first = members.get(0);
        Map<Integer, Player> sides = new TreeMap<>();
        experiment
                .sides()
                .forEach((seat, name) -> members.stream()
                        .filter(member -> member.player.equals(name))
                        .forEach(member ->
                                sides.put(seat, member.training.policy().player(false))));
        return new GamePolicy(experiment, arena, seed, lead.policy(), first.seats(), sides, rivals(first, false));
    }

    @Override
    public TrainingSummary summary() {
        return lead.summary();
    }

    @Override
    public List<String> warnings(Grade grade) {
        List<String> found = new ArrayList<>(lead.warnings(grade));
        List<String> ofLead = List.copyOf(found);
        followers()
                .forEach(member -> member.training.warnings(Grade.NONE).stream()
                        .filter(warning -> !ofLead.contains(warning))
                        .forEach(warning ->
                                found.add(lineup.players().get(member.seats().get(0)) + ": " + warning)));
        if (members.stream().anyMatch(member -> member.experiment.playsEverySide())
                && (members.size() > 1 || !lineup.policies().isEmpty() || lineup.opponent() instanceof Input.File)) {
            found.add(
                    "A learner that searches trains against itself alone. It met the other players only when it was evaluated, or as their rival.");
        }
        return found;
    }

    /** Without a player's own learner it saves as any training does, so that it also fits a world that has its own rival. */
    private boolean isPlain() {
        return lineup.learners().isEmpty();
    }

    @Override
    public Learned save() {
        if (isPlain()) {
            return lead.save();
        }
        List<SavedLearner> parts = new ArrayList<>();
        Map<String, ValueTable> tables = new LinkedHashMap<>();
        List<Graph> graphs = new ArrayList<>();
        for (Member member : members) {
            Learned learned = member.training.save();
            parts.add(SavedLearner.of(member.player, member.experiment, learned));
            String name = member.seats().stream().map(lineup.players()::get).collect(Collectors.joining("+"));
            learned.table().ifPresent(table -> tables.put(name, table));
            learned.graphs()
                    .forEach(graph -> graphs.add(new Graph(name + ": " + graph.title(), graph.nodes(), graph.edges())));
        }
        return new Learned(
                members.size() == 1 ? tables.values().stream().findFirst() : PlayersTable.of(tables),
                graphs,
                new long[0],
                SavedLearner.join(parts));
    }

    @Override
    public void restore(DataInput in) throws IOException {
        restore(in, training -> training::restore);
    }

    @Override
    public void restorePolicy(DataInput in) throws IOException {
        restore(in, training -> training::restorePolicy);
    }

    private void restore(DataInput in, Function<SeedTraining, IoConsumer<DataInput>> reader) throws IOException {
        if (isPlain()) {
            reader.apply(lead).accept(in);
            return;
        }
        Map<String, SavedLearner> parts = SavedLearner.split(in);
        for (Member member : members) {
            SavedLearner part = parts.get(member.player);
            if (part == null) {
                throw new EOFException("a player's learner is missing");
            }
            reader.apply(member.training)
                    .accept(part.input("this run", member.training.policy().world()));
        }
    }

    @Override
    public void adoptVisits(long[] stored) {
        if (isPlain()) {
            lead.adoptVisits(stored);
        }
    }

    private void closeOwn() {
        try (frozen) {
            Closing.all(members, member -> member.training.close());
        }
    }

    @Override
    public void close() {
        try (arena) {
            closeOwn();
        }
    }
}
