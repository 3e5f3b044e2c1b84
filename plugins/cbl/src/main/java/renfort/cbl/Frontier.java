package renfort.cbl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Leads by known safe edges to the nearest action that was never tried. */
final class Frontier {
    // The way still to go: the choice to make in each state along it.
    private final Map<Markings.Node, Markings.Choice> route = new HashMap<>();
    // States from which no untried action can be reached, as long as no edge is added.
    private Set<Markings.Node> exhausted = new HashSet<>();

    /** A route is dropped between episodes, so that a resumed training plans as a straight one does. */
    void dropRoute() {
        route.clear();
    }

    void noteNewEdge() {
        route.clear();
        exhausted = exhausted.isEmpty() ? exhausted : new HashSet<>();
    }

    /** Plans from the state that the agent has come to, unless it is still on its route. */
    void arrive(Markings.Node start) {
        if (exhausted.contains(start) || route.containsKey(start)) {
            return;
        }
        route.clear();
        Map<Markings.Node, Markings.Choice> cameBy = new HashMap<>();
        List<Markings.Node> queue = new ArrayList<>(List.of(start));
        for (int i = 0; i < queue.size(); i++) {
            for (Markings.Choice choice : queue.get(i).choices) {
                if (choice.successors.isEmpty()) {
                    for (Markings.Choice step = cameBy.get(choice.from); step != null; step = cameBy.get(step.from)) {
                        route.put(step.from, step);
                    }
                    return;
                }
                for (Markings.Node next : choice.successors) {
                    if (choice.marking() >= 0
                            && !next.equals(start)
                            && !exhausted.contains(next)
                            && cameBy.putIfAbsent(next, choice) == null) {
                        queue.add(next);
                    }
                }
            }
        }
        exhausted.addAll(queue);
    }

    /** Whether a choice is untried, or the next on the route. */
    boolean favours(Markings.Choice choice) {
        return choice.successors.isEmpty() || choice.equals(route.get(choice.from));
    }
}
