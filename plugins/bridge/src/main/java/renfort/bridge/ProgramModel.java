package renfort.bridge;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import renfort.api.Ending;
import renfort.api.Model;
import renfort.api.Space;
import renfort.api.program.ProgramFailure;

/** A program's model. It is asked about each state once. */
final class ProgramModel implements Model {
    private record Entry(
            int action,
            double chance,
            double reward,
            @Nullable Ending ending,
            int next) {}

    private final Link link;
    private final Description description;
    private final Space space;
    private final int moverFactor;
    private final Map<Integer, List<Entry>> byState = new HashMap<>();
    private final Map<Integer, BitSet> legal = new HashMap<>();

    ProgramModel(Link link, Description description) {
        this.link = link;
        this.description = description;
        space = new Space(description.factors());
        moverFactor = description.moverFactor();
    }

    @Override
    public void starts(Starts starts) {
        link.request(Request.STARTS);
        entries().forEach(entry -> starts.add(entry.chance, entry.next));
    }

    @Override
    public void outcomes(int state, int action, Outcomes outcomes) {
        for (Entry entry : of(state)) {
            if (entry.action == action) {
                outcomes.add(entry.chance, entry.next, entry.reward, entry.ending);
            }
        }
    }

    /** An action that has no outcome is not legal. */
    boolean isLegal(int state, int action) {
        return legal.computeIfAbsent(
                        state,
                        asked -> of(asked).stream()
                                .mapToInt(Entry::action)
                                .collect(BitSet::new, BitSet::set, BitSet::or))
                .get(action);
    }

    int mover(int state) {
        return space.value(state, moverFactor);
    }

    /** Holds what the program says of a state that goes on against what its model says. */
    void check(Outcome now) {
        if (description.legal()) {
            checkLegal(now);
        }
        if (!description.players().isEmpty() && mover(now.state()) != now.mover()) {
            throw new ProgramFailure("its mover is " + now.mover() + ", and its factor " + Description.MOVER + " is "
                    + mover(now.state()));
        }
    }

    private void checkLegal(Outcome now) {
        for (int action = 0; action < description.actions().size(); action++) {
            if (now.isLegal(action) != isLegal(now.state(), action)) {
                throw new ProgramFailure("in state " + space.name(now.state()) + ", '"
                        + description.names().get(action)
                        + (now.isLegal(action)
                                ? "' is legal, and its model gives it no outcome"
                                : "' is not legal, and its model gives it outcomes"));
            }
        }
    }

    private List<Entry> of(int state) {
        return byState.computeIfAbsent(state, asked -> {
            Request request = link.request(Request.OUTCOMES);
            IntStream.range(0, space.factors().size()).forEach(factor -> request.integer(space.value(asked, factor)));
            return entries();
        });
    }

    private List<Entry> entries() {
        List<Entry> entries = new ArrayList<>();
        link.ask(reply -> {
            while (reply.hasMore()) {
                int action = reply.integer();
                if (action < 0 || action >= description.actions().size()) {
                    throw Reply.broken("its model tells of action " + action + ", which it does not have");
                }
                double chance = reply.number();
                double reward = reply.number();
                Ending ending = description.ending(reply.integer());
                entries.add(new Entry(action, chance, reward, ending, description.state(reply, ending != null)));
            }
        });
        return entries;
    }
}
