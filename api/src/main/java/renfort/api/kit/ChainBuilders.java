package renfort.api.kit;

import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import renfort.api.InputException;

/** Builds larger chains from a small one, for what a Markov chain cannot remember by itself. */
public final class ChainBuilders {
    /** Something held from the time that one base state is entered until another is; -1 for never. */
    public record Flag(String name, int gainedAt, int lostAt) {}

    /** A state of the smaller chain, and what the larger one adds to it. */
    private record Pair(int state, int extra) {}

    private ChainBuilders() {}

    /**
     * Makes a base state last one of some numbers of ticks, all equally likely. Its own chance of staying is dropped,
     * since the duration says when it ends.
     */
    public static MarkovChain lasting(MarkovChain chain, int base, SortedSet<Integer> ticks) {
        return chain.expand(
                roots(chain, state -> 1),
                pair -> chain.names().get(pair.state) + (chain.base(pair.state) == base ? " " + pair.extra : ""),
                Pair::state,
                (pair, moves) -> {
                    boolean timed = chain.base(pair.state) == base;
                    double ends = !timed
                            ? 1
                            : ticks.contains(pair.extra)
                                    ? 1.0 / ticks.tailSet(pair.extra).size()
                                    : 0;
                    double elsewhere = timed ? chain.chance(pair.state, next -> chain.base(next) != base) : 1;
                    moves.add(new Pair(pair.state, pair.extra + 1), 1 - ends);
                    chain.moves(pair.state, (next, chance) -> {
                        if (elsewhere == 0 || !timed || chain.base(next) != base) {
                            moves.add(new Pair(next, 1), ends * chance / (elsewhere == 0 ? 1 : elsewhere));
                        }
                    });
                });
    }

    /** Adds what is held to each state. Only the combinations that can occur are made. */
    public static MarkovChain flagged(MarkovChain chain, List<Flag> flags) {
        if (flags.size() > 30) {
            throw new InputException("a chain takes at most 30 flags");
        }
        IntBinaryOperator enter = (held, state) -> {
            for (int i = 0; i < flags.size(); i++) {
                int base = chain.base(state);
                held = base == flags.get(i).gainedAt
                        ? held | (1 << i)
                        : base == flags.get(i).lostAt ? held & ~(1 << i) : held;
            }
            return held;
        };
        return chain.expand(
                roots(chain, state -> enter.applyAsInt(0, state)),
                pair -> chain.names().get(pair.state)
                        + IntStream.range(0, flags.size())
                                .filter(i -> (pair.extra & (1 << i)) != 0)
                                .mapToObj(i -> "+" + flags.get(i).name)
                                .collect(Collectors.joining()),
                Pair::state,
                (pair, moves) -> chain.moves(
                        pair.state,
                        (next, chance) -> moves.add(new Pair(next, enter.applyAsInt(pair.extra, next)), chance)));
    }

    /**
     * Adds the previous base state to each state, as in {@code sleep>revolt}. A state with no past keeps its name.
     *
     * @param never runs of three base states that must not occur; the rest of their row is renormalised
     */
    public static MarkovChain remembering(MarkovChain chain, Set<List<Integer>> never) {
        Function<Pair, String> name =
                pair -> (pair.extra < 0 ? "" : chain.baseNames().get(pair.extra) + ">")
                        + chain.names().get(pair.state);
        return chain.expand(roots(chain, state -> -1), name, Pair::state, (pair, moves) -> {
            IntPredicate allowed =
                    next -> !never.contains(List.of(pair.extra, chain.base(pair.state), chain.base(next)));
            if (chain.chance(pair.state, allowed) == 0) {
                throw new InputException("the rules allow no move after " + name.apply(pair));
            }
            chain.moves(
                    pair.state,
                    (next, chance) ->
                            moves.add(new Pair(next, chain.base(pair.state)), allowed.test(next) ? chance : 0));
        });
    }

    private static List<Pair> roots(MarkovChain chain, IntUnaryOperator extra) {
        return IntStream.range(0, chain.baseNames().size())
                .mapToObj(state -> new Pair(state, extra.applyAsInt(state)))
                .toList();
    }
}
