package renfort.engine.tabular;

import static java.util.Objects.requireNonNull;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import renfort.api.Ending;
import renfort.api.Explorer;
import renfort.api.Learner;
import renfort.api.Rng;
import renfort.api.Row;
import renfort.api.Stop;
import renfort.api.Transition;
import renfort.api.scene.Graph;
import renfort.api.setting.FrozenValues;
import renfort.engine.world.Units;

/** A hierarchy's units, as the one learner and the one explorer that the training loop knows. */
final class Team implements Learner {
    /** Who is told how an episode ended. */
    enum Telling {
        /** The unit that answers for that ending. */
        CHARGED,
        /** Every active unit, as an observer wants. */
        ALL
    }

    private final Units units;
    private final List<UnitAgent> agents;
    private final Telling telling;
    private final FrozenTeam frozen;
    private final Row blank;
    private final double[] zeros;
    // The unit in command, then each one that the one before has called.
    private final UnitAgent[] active;
    private int innermost;
    // The level that answered for the last ending, or -1; and its unit, if it had made a choice that is spared.
    private int answered;
    private @Nullable UnitAgent spared;

    /** @param agents one for each role, in order */
    Team(Units units, List<UnitAgent> agents, Telling telling) {
        this.units = units;
        this.agents = agents;
        this.telling = telling;
        frozen = new FrozenTeam(units, agents);
        blank = new Row(units.world);
        zeros = new double[units.world.actionCount()];
        active = agents.toArray(UnitAgent[]::new);
    }

    FrozenTeam frozen() {
        return frozen;
    }

    /** Counts the rows of the table that the units started from as theirs. */
    void adopt(FrozenValues start) {
        for (int state : start.rows().keySet()) {
            int unit = start.space().value(state, 0);
            int view = units.view(unit, state);
            if (view >= 0) {
                agents.get(unit).visited.set(view, 0, 1);
            }
        }
    }

    /** Chooses by going down from the innermost active unit to an action. */
    Explorer explorer() {
        return new Explorer() {
            @Override
            public int choose(Row row, Rng random) {
                return descend(row.state(), random);
            }

            @Override
            public void probabilities(Row row, double[] chances) {
                throw new UnsupportedOperationException("each unit's learner asks its own explorer");
            }

            @Override
            public void save(DataOutput out) throws IOException {
                for (UnitAgent agent : agents) {
                    agent.explorer.save(out);
                }
            }

            @Override
            public void restore(DataInput in) throws IOException {
                for (UnitAgent agent : agents) {
                    agent.explorer.restore(in);
                }
            }
        };
    }

    @Override
    public Row row(int state) {
        return frozen.row(state);
    }

    /** Only carries the state to the explorer: the units choose from their own rows. */
    @Override
    public Row guide(int state) {
        return blank.load(state, zeros);
    }

    @Override
    public void beginEpisode(int state) {
        agents.forEach(UnitAgent::forgetDecisions);
        spared = null;
        activate(0, units.lead(state), state);
    }

    private int descend(int state, Rng random) {
        int lead = units.lead(state);
        if (innermost == 0 && !active[0].equals(agents.get(lead))) {
            active[0].learner.endEpisode(active[0]);
            activate(0, lead, state);
        }
        int target = active[innermost].decide(state, random);
        while (target < 0) {
            activate(innermost + 1, ~target, state);
            target = active[innermost].decide(state, random);
        }
        return target;
    }

    private void activate(int level, int unit, int state) {
        innermost = level;
        active[level] = agents.get(unit);
        active[level].learner.beginEpisode(active[level].role.view(state));
    }

    @Override
    public void learn(Transition step) {
        Ending ending = step.ending();
        answered = ending == null || telling == Telling.ALL ? -1 : answering(ending);
        int charged = answered;
        if (ending != null && answered >= 0 && active[answered].isSpared(active[answered].role.charge(ending))) {
            spared = active[answered];
            charged = -1;
        }
        int outermost = ending == null ? outermostToDecide(step.next()) : 0;
        for (int level = innermost; level >= 0; level--) {
            boolean told = level == charged || (ending != null && shares(level, ending));
            active[level].earn(answered < 0 || told ? step.reward() : 0);
            if (level >= outermost) {
                active[level].report(step, told ? ending : null);
            }
            if (level > outermost) {
                active[level].learner.endEpisode(active[level]);
            }
        }
        innermost = outermost;
    }

    @Override
    public void endEpisode(Transition last) {
        for (int level = innermost; level >= 0; level--) {
            // A limit has cut the calls that were still open.
            if (level < innermost) {
                active[level].report(last, null);
            }
            active[level].learner.endEpisode(active[level]);
        }
        if (spared != null) {
            spared.chargeLatest(spared.role.charge(requireNonNull(last.ending())), last);
        }
    }

    /** Blame goes to one unit, but credit to all that answer for it. */
    private boolean shares(int level, Ending ending) {
        return telling == Telling.ALL
                || (ending.kind() != Ending.Kind.FAILURE && level < answered && active[level].role.charge(ending) >= 0);
    }

    /** The innermost level that answers for an ending, or -1. */
    private int answering(Ending ending) {
        int level = innermost;
        while (level >= 0 && active[level].role.charge(ending) < 0) {
            level--;
        }
        return level;
    }

    /** The level that makes the next decision: the first whose view has changed, else the innermost. */
    private int outermostToDecide(int state) {
        int level = 0;
        if (innermost > 0 && active[0].equals(agents.get(units.lead(state)))) {
            while (level < innermost && !active[level].seesChange(state)) {
                level++;
            }
        }
        return level;
    }

    /** A unit that is called can stop the training only by way of an ending: its caller may learn to do without it. */
    @Override
    public Optional<Stop> stopReason() {
        return stopReason(active[0]).or(() -> stopReason(active[Math.max(0, answered)]));
    }

    private static Optional<Stop> stopReason(UnitAgent agent) {
        String unit = agent.role.name() + ": ";
        return agent.learner
                .stopReason()
                .map(stop -> new Stop(stop.reason(), stop.warning().isEmpty() ? "" : unit + stop.warning()));
    }

    @Override
    public List<Graph> graphs() {
        return agents.stream()
                .flatMap(agent -> agent.learner.graphs().stream()
                        .map(graph ->
                                new Graph(agent.role.name() + ": " + graph.title(), graph.nodes(), graph.edges())))
                .toList();
    }

    @Override
    public void save(DataOutput out) throws IOException {
        for (UnitAgent agent : agents) {
            agent.save(out);
        }
    }

    @Override
    public void restore(DataInput in) throws IOException {
        for (UnitAgent agent : agents) {
            agent.restore(in);
        }
    }
}
