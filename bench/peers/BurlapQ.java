import burlap.behavior.singleagent.learning.tdmethods.QLearning;
import burlap.mdp.core.action.Action;
import burlap.mdp.core.action.UniversalActionType;
import burlap.mdp.core.state.State;
import burlap.mdp.singleagent.SADomain;
import burlap.mdp.singleagent.environment.EnvironmentOutcome;
import burlap.mdp.singleagent.environment.SimulatedEnvironment;
import burlap.mdp.singleagent.model.SampleModel;
import burlap.statehashing.HashableState;
import burlap.statehashing.ReflectiveHashableStateFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** BURLAP's own Q-learning on the tables that fused_q.c reads, with the cheapest states. Arguments: NAME MAX_STEPS STEPS. */
public final class BurlapQ {
    private record Place(int number, boolean ended) implements State, HashableState {
        @Override
        public List<Object> variableKeys() {
            return List.of("number");
        }

        @Override
        public Object get(Object key) {
            return number;
        }

        @Override
        public State copy() {
            return this;
        }

        @Override
        public State s() {
            return this;
        }
    }

    private record Outcome(double chance, Place next, double reward) {}

    private record Tables(Map<Integer, List<Outcome>> outcomes, SplittableRandom random) implements SampleModel {
        @Override
        public EnvironmentOutcome sample(State state, Action action) {
            List<Outcome> possible = outcomes.get(
                    10 * ((Place) state).number + action.actionName().charAt(0) - '0');
            int drawn = 0;
            for (double left = random.nextDouble();
                    drawn + 1 < possible.size() && left >= possible.get(drawn).chance;
                    drawn++) {
                left -= possible.get(drawn).chance;
            }
            Outcome outcome = possible.get(drawn);
            return new EnvironmentOutcome(state, action, outcome.next, outcome.reward, outcome.next.ended);
        }

        @Override
        public boolean terminal(State state) {
            return ((Place) state).ended;
        }
    }

    public static void main(String[] arguments) throws IOException {
        var tables = new Tables(new HashMap<>(), new SplittableRandom(0));
        List<String[]> transitions = rows(arguments[0] + ".transitions.csv");
        for (String[] row : transitions) {
            tables.outcomes
                    .computeIfAbsent(Integer.parseInt(row[0] + row[1]), pair -> new ArrayList<>())
                    .add(new Outcome(
                            Double.parseDouble(row[3]),
                            new Place(Integer.parseInt(row[2]), Boolean.parseBoolean(row[5])),
                            Double.parseDouble(row[4])));
        }
        List<Place> starts = rows(arguments[0] + ".start.csv").stream()
                .map(row -> new Place(Integer.parseInt(row[0]), false))
                .toList();
        var domain = new SADomain();
        domain.setModel(tables);
        transitions.stream()
                .map(row -> row[1])
                .distinct()
                .forEach(action -> domain.addActionType(new UniversalActionType(action)));
        var environment = new SimulatedEnvironment(domain, () -> starts.get(tables.random.nextInt(starts.size())));
        // Its policy is ε-greedy, with ε = 0.1.
        var learner = new QLearning(domain, 0.99, new ReflectiveHashableStateFactory(), 0, 0.1);
        long steps = 0;
        long episodes = 0;
        long began = System.nanoTime();
        for (; steps < Long.parseLong(arguments[2]); episodes++) {
            steps += learner.runLearningEpisode(environment, Integer.parseInt(arguments[1]))
                    .numActions();
            environment.resetEnvironment();
        }
        System.out.println("{\"steps\": " + steps + ", \"episodes\": " + episodes + ", \"seconds\": "
                + (System.nanoTime() - began) / 1e9 + "}");
    }

    private static List<String[]> rows(String file) throws IOException {
        return Files.readAllLines(Path.of(file)).stream()
                .skip(1)
                .map(line -> line.split(","))
                .toList();
    }
}
