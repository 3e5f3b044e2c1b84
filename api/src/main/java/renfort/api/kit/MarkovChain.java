package renfort.api.kit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import renfort.api.InputException;
import renfort.api.Rng;
import renfort.api.setting.Spelling;
import renfort.api.table.Cells;

/**
 * A Markov chain, stored sparsely. A chain built from a smaller one remembers, for each of its states, the state of the
 * first chain that it stands for: its base.
 */
public final class MarkovChain {
    private static final int MOST_STATES = 2_000_000;

    private final List<String> names;
    private final List<String> baseNames;
    private final int[] base;
    private final int[] first;
    private final int[] target;
    private final double[] probability;

    /** Takes the moves out of one state. */
    @FunctionalInterface
    public interface Moves<S> {
        void add(S next, double weight);
    }

    private MarkovChain(
            List<String> names, List<String> baseNames, int[] base, int[] first, int[] target, double[] probability) {
        this.names = names;
        this.baseNames = baseNames;
        this.base = base;
        this.first = first;
        this.target = target;
        this.probability = probability;
    }

    /** A chain from each state's weights by next state. Each row is rescaled to sum to 1; it may be empty. */
    public static MarkovChain of(List<String> names, List<? extends Map<Integer, Double>> rows) {
        return build(
                names,
                IntStream.range(0, names.size()).boxed().toList(),
                names::get,
                state -> state,
                (state, moves) -> rows.get(state).forEach(moves::add));
    }

    /**
     * A larger chain over states of any type: those given, in that order, then all that they can reach.
     *
     * @param own the state of this chain that one of them stands for
     */
    public <S> MarkovChain expand(
            List<S> roots, Function<S, String> name, ToIntFunction<S> own, BiConsumer<S, Moves<S>> moves) {
        return build(baseNames, roots, name, state -> base[own.applyAsInt(state)], moves);
    }

    private static <S> MarkovChain build(
            List<String> baseNames,
            List<S> roots,
            Function<S, String> name,
            ToIntFunction<S> base,
            BiConsumer<S, Moves<S>> moves) {
        List<S> states = new ArrayList<>(roots);
        Map<S, Integer> numbers = new HashMap<>();
        ToIntFunction<S> number = state -> numbers.computeIfAbsent(state, added -> {
            states.add(added);
            return states.size() - 1;
        });
        IntStream.range(0, states.size()).forEach(root -> numbers.put(states.get(root), root));
        IntStream.Builder first = IntStream.builder().add(0);
        IntStream.Builder target = IntStream.builder();
        DoubleStream.Builder probability = DoubleStream.builder();
        int edges = 0;
        for (int state = 0; state < states.size(); state++) {
            if (states.size() > MOST_STATES) {
                throw new InputException("a chain has at most 2,000,000 states");
            }
            SortedMap<Integer, Double> row = new TreeMap<>();
            moves.accept(states.get(state), (next, weight) -> {
                if (weight > 0) {
                    row.merge(number.applyAsInt(next), weight, Double::sum);
                }
            });
            double sum = row.values().stream().mapToDouble(Double::doubleValue).sum();
            row.forEach((next, weight) -> {
                target.add(next);
                probability.add(weight / sum);
            });
            edges += row.size();
            first.add(edges);
        }
        return new MarkovChain(
                states.stream().map(name).toList(),
                baseNames,
                states.stream().mapToInt(base).toArray(),
                first.build().toArray(),
                target.build().toArray(),
                probability.build().toArray());
    }

    public int size() {
        return names.size();
    }

    public List<String> names() {
        return names;
    }

    /** The names of the first chain's states. They come first, in this order, in every chain built from it. */
    public List<String> baseNames() {
        return baseNames;
    }

    public int base(int state) {
        return base[state];
    }

    /** The index of a base state, or a refusal that names the nearest. */
    public int baseNamed(String name) {
        int index = baseNames.contains(name)
                ? baseNames.indexOf(name)
                : baseNames.stream().map(Cells::key).toList().indexOf(Cells.key(name));
        if (index < 0) {
            throw Spelling.unknown("state", name, baseNames);
        }
        return index;
    }

    /** The names of the states to which no move leads. */
    public List<String> neverEntered() {
        var entered = new BitSet();
        Arrays.stream(target).forEach(entered::set);
        return IntStream.range(0, size())
                .filter(state -> !entered.get(state))
                .mapToObj(names::get)
                .toList();
    }

    /** A state's edges are numbered from this up to the same for the next state. */
    public int firstEdge(int state) {
        return first[state];
    }

    public int target(int edge) {
        return target[edge];
    }

    public double probability(int edge) {
        return probability[edge];
    }

    /** Lists a state's moves. */
    public void moves(int state, Moves<Integer> moves) {
        for (int edge = first[state]; edge < first[state + 1]; edge++) {
            moves.add(target[edge], probability[edge]);
        }
    }

    /** The chance of moving to an allowed state. */
    public double chance(int state, IntPredicate allowed) {
        double total = 0;
        for (int edge = first[state]; edge < first[state + 1]; edge++) {
            total += allowed.test(target[edge]) ? probability[edge] : 0;
        }
        return total;
    }

    /** Draws the next state from the row renormalised over those allowed. A row with none is refused. */
    public int next(int state, IntPredicate allowed, Rng random) {
        double left = random.nextDouble() * chance(state, allowed);
        int drawn = -1;
        for (int edge = first[state]; edge < first[state + 1] && left >= 0; edge++) {
            if (allowed.test(target[edge])) {
                drawn = target[edge];
                left -= probability[edge];
            }
        }
        if (drawn < 0) {
            throw new InputException("no move is allowed from the state '" + names.get(state) + "'");
        }
        return drawn;
    }
}
