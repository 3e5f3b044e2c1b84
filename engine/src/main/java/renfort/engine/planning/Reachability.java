package renfort.engine.planning;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;

/** Questions about an {@link Mdp} that depend on its edges alone, answered by walking them backwards. */
final class Reachability {
    /** In a policy: this state has no choice that serves. */
    static final int NONE = -1;
    /** In a policy: stop here, for 0. */
    static final int STOP = -2;

    /** A choice for each state, and the states that have one, nearest to the aim first. */
    @SuppressWarnings("ArrayRecordComponent") // Two results of one call, never compared or shared.
    record Way(int[] choices, int[] order) {}

    private final Mdp mdp;
    private final int[] owner;
    private final int[] firstIncoming;
    private final int[] incoming;

    Reachability(Mdp mdp) {
        this.mdp = mdp;
        owner = new int[mdp.action.length];
        for (int state = 0; state < mdp.size(); state++) {
            Arrays.fill(owner, mdp.firstChoice[state], mdp.firstChoice[state + 1], state);
        }
        firstIncoming = new int[mdp.size() + 1];
        for (int target : mdp.target) {
            firstIncoming[target]++;
        }
        for (int state = 1; state < firstIncoming.length; state++) {
            firstIncoming[state] += firstIncoming[state - 1];
        }
        incoming = new int[mdp.target.length];
        for (int choice = owner.length - 1; choice >= 0; choice--) {
            for (int edge = mdp.firstEdge[choice]; edge < mdp.firstEdge[choice + 1]; edge++) {
                incoming[--firstIncoming[mdp.target[edge]]] = choice;
            }
        }
    }

    /** Gives each state that can a usable choice with a chance of getting nearer to an aimed choice or a stop. */
    Way toward(IntPredicate aim, IntPredicate usable, BitSet stops) {
        int[] choices = new int[mdp.size()];
        Arrays.fill(choices, NONE);
        int[] queue = new int[mdp.size()];
        int size = 0;
        for (int choice = 0; choice < owner.length; choice++) {
            if (choices[owner[choice]] == NONE && aim.test(choice) && usable.test(choice)) {
                choices[owner[choice]] = choice;
                queue[size++] = owner[choice];
            }
        }
        int done = 0;
        // Stops are the last resort, so that the way leads to a real ending wherever there is one.
        for (int stop = stops.nextSetBit(0); done < size || stop >= 0; ) {
            if (done == size) {
                if (choices[stop] == NONE) {
                    choices[stop] = STOP;
                    queue[size++] = stop;
                }
                stop = stops.nextSetBit(stop + 1);
                continue;
            }
            int reached = queue[done++];
            for (int i = firstIncoming[reached]; i < firstIncoming[reached + 1]; i++) {
                int choice = incoming[i];
                if (choices[owner[choice]] == NONE && usable.test(choice)) {
                    choices[owner[choice]] = choice;
                    queue[size++] = owner[choice];
                }
            }
        }
        return new Way(choices, Arrays.copyOf(queue, size));
    }

    void markPredecessors(int state, boolean[] marks) {
        for (int i = firstIncoming[state]; i < firstIncoming[state + 1]; i++) {
            marks[owner[incoming[i]]] = true;
        }
    }

    /** A policy that is sure to end or stop, from every state that has one. */
    Way surelyEnding(BitSet stops) {
        var risky = new BitSet();
        while (true) {
            Way way = toward(choice -> mdp.exit[choice] > 0, choice -> !risky.get(choice), stops);
            int before = risky.cardinality();
            for (int state = 0; state < mdp.size(); state++) {
                if (way.choices[state] == NONE) {
                    for (int i = firstIncoming[state]; i < firstIncoming[state + 1]; i++) {
                        risky.set(incoming[i]);
                    }
                }
            }
            if (risky.cardinality() == before) {
                return way;
            }
        }
    }

    /** The states from which some policy is paid exactly 0 at every step, for ever or until the end. */
    BitSet resting() {
        var free = new BitSet();
        int[] freeCount = new int[mdp.size()];
        for (int choice = 0; choice < owner.length; choice++) {
            if (mdp.reward[choice] == 0) {
                free.set(choice);
                freeCount[owner[choice]]++;
            }
        }
        int[] lost = new int[mdp.size()];
        int size = 0;
        for (int state = 0; state < mdp.size(); state++) {
            if (freeCount[state] == 0) {
                lost[size++] = state;
            }
        }
        var resting = new BitSet();
        resting.set(0, mdp.size());
        for (int done = 0; done < size; done++) {
            resting.clear(lost[done]);
            for (int i = firstIncoming[lost[done]]; i < firstIncoming[lost[done] + 1]; i++) {
                int choice = incoming[i];
                if (free.get(choice)) {
                    free.clear(choice);
                    if (--freeCount[owner[choice]] == 0) {
                        lost[size++] = owner[choice];
                    }
                }
            }
        }
        return resting;
    }
}
