package renfort.cbl;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import renfort.api.Problem;
import renfort.api.kit.StateIndex;

/**
 * The graph of what has followed each action, and its markings: M(i) = max M(i, k), and M(i, k) = min M(j) over the
 * successors seen, or 0 without one. Failure is −1 and success +1, and a positive marking shrinks by 0.99 a step.
 *
 * <p>On cycles those equations have several solutions. The one kept is grown from the terminals, so a positive marking
 * is stored as a worst-case distance to success, and is withdrawn before it is worked out again.
 */
final class Markings {
    private static final int FAR = Integer.MAX_VALUE;
    private static final double SHRINK = 0.99;

    /** A state, or a terminal. */
    static final class Node {
        final int state;
        final List<Choice> choices = new ArrayList<>();
        private final List<Choice> predecessors = new ArrayList<>();
        private int distance = FAR;
        private boolean unsafe;

        private Node(int state) {
            this.state = state;
        }

        double marking() {
            return unsafe ? -1 : positive(distance);
        }

        boolean isUnsafe() {
            return unsafe;
        }
    }

    /** A legal action of a state. */
    static final class Choice {
        final Node from;
        final int action;
        final List<Node> successors = new ArrayList<>(1);
        private int distance = FAR;
        private double marking;

        private Choice(Node from, int action) {
            this.from = from;
            this.action = action;
        }

        double marking() {
            return marking;
        }

        private void update() {
            int worst =
                    successors.stream().mapToInt(next -> next.distance).max().orElse(FAR);
            distance = worst == FAR ? FAR : worst + 1;
            marking = successors.stream().anyMatch(next -> next.unsafe) ? -1 : positive(distance);
        }
    }

    private record Offer(Node node, int distance) {}

    final Node success = new Node(-1);
    final Node failure = new Node(-2);
    /** Where an episode ends that is neither. */
    final Node end = new Node(-3);

    private final Problem problem;
    private final StateIndex index = new StateIndex();
    private final List<Node> nodes = new ArrayList<>();

    Markings(Problem problem) {
        this.problem = problem;
        success.distance = 0;
        failure.unsafe = true;
    }

    private static double positive(int distance) {
        return distance == FAR ? 0 : Math.max(Double.MIN_NORMAL, StrictMath.pow(SHRINK, Math.max(0, distance - 1)));
    }

    /** The states met, in that order. */
    List<Node> nodes() {
        return nodes;
    }

    @Nullable
    Node find(int state) {
        int number = index.find(state);
        return number < 0 ? null : nodes.get(number);
    }

    /** A state's node, made if it is new; a terminal for its negative number. */
    Node node(int state) {
        if (state < 0) {
            return state == success.state ? success : state == failure.state ? failure : end;
        }
        int number = index.add(state);
        if (number == nodes.size()) {
            var node = new Node(state);
            for (int action = 0; action < problem.actionCount(); action++) {
                if (problem.legal().isLegal(state, action)) {
                    node.choices.add(new Choice(node, action));
                }
            }
            nodes.add(node);
        }
        return nodes.get(number);
    }

    /** Adds an edge and propagates the markings. Says whether the edge was new; if not, nothing changes. */
    boolean link(Node from, int action, Node to) {
        int place = 0;
        while (from.choices.get(place).action != action) {
            place++;
        }
        Choice choice = from.choices.get(place);
        if (choice.successors.contains(to)) {
            return false;
        }
        boolean wasBest = isBest(choice);
        int before = choice.distance;
        choice.successors.add(to);
        to.predecessors.add(choice);
        choice.update();
        grow(wasBest && choice.distance > before ? withdraw(from) : List.of(from));
        condemn(from);
        return true;
    }

    private static boolean isBest(Choice choice) {
        return choice.distance != FAR && choice.distance == choice.from.distance;
    }

    /** Clears a positive marking and all that may rest on it. */
    private static List<Node> withdraw(Node first) {
        List<Node> cleared = new ArrayList<>(List.of(first));
        first.distance = FAR;
        for (int i = 0; i < cleared.size(); i++) {
            for (Choice choice : cleared.get(i).predecessors) {
                if (isBest(choice)) {
                    choice.from.distance = FAR;
                    cleared.add(choice.from);
                }
                choice.update();
            }
        }
        return cleared;
    }

    /** Lets these states take their best actions' distances, and spreads every gain, nearest first. */
    private static void grow(List<Node> seeds) {
        var offers = new PriorityQueue<>(Comparator.comparingInt(Offer::distance));
        seeds.forEach(node -> node.choices.forEach(choice -> offers.add(new Offer(node, choice.distance))));
        while (!offers.isEmpty()) {
            Offer offer = offers.remove();
            if (offer.distance < offer.node.distance) {
                offer.node.distance = offer.distance;
                for (Choice choice : offer.node.predecessors) {
                    choice.update();
                    offers.add(new Offer(choice.from, choice.distance));
                }
            }
        }
    }

    /** Spreads −1 back from a state whose every action has it. */
    private static void condemn(Node first) {
        Deque<Node> suspects = new ArrayDeque<>(List.of(first));
        while (!suspects.isEmpty()) {
            Node node = suspects.remove();
            if (!node.unsafe && node.choices.stream().allMatch(choice -> choice.marking < 0)) {
                node.unsafe = true;
                for (Choice choice : node.predecessors) {
                    choice.update();
                    suspects.add(choice.from);
                }
            }
        }
    }

    void save(DataOutput out) throws IOException {
        out.writeInt(nodes.size());
        for (Node node : nodes) {
            out.writeInt(node.state);
        }
        for (Node node : nodes) {
            for (Choice choice : node.choices) {
                out.writeInt(choice.successors.size());
                for (Node next : choice.successors) {
                    out.writeInt(next.state);
                }
            }
        }
    }

    /** Markings depend on the edges alone, so they are worked out again. */
    void restore(DataInput in) throws IOException {
        for (int count = in.readInt(); count > 0; count--) {
            node(in.readInt());
        }
        for (Node node : nodes) {
            for (Choice choice : node.choices) {
                for (int count = in.readInt(); count > 0; count--) {
                    Node next = node(in.readInt());
                    choice.successors.add(next);
                    next.predecessors.add(choice);
                }
                choice.update();
            }
        }
        grow(nodes);
        nodes.forEach(Markings::condemn);
    }
}
