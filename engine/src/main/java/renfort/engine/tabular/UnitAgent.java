package renfort.engine.tabular;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import renfort.api.Ending;
import renfort.api.Explorer;
import renfort.api.Hierarchy;
import renfort.api.Learner;
import renfort.api.Problem;
import renfort.api.Rng;
import renfort.api.Row;
import renfort.api.Transition;
import renfort.api.kit.StateTable;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.world.UnitRole;

/** One unit at work: its learner and explorer, its open decision, and what it has been charged with. */
final class UnitAgent implements Transition {
    final UnitRole role;
    final Learner learner;
    final Explorer explorer;
    // 1 for each view in which it has decided.
    final StateTable visited;
    // For each of its charges: the count by view and choice, and the latest decision that is not spared, or -1.
    final StateTable[] charged;
    private final boolean[][] spared;
    private final int[] latestView;
    private final int[] latestChoice;

    private int view;
    private int choice;
    private double reward;
    private int next;
    private double gamma;
    private @Nullable Ending ending;

    UnitAgent(UnitRole role, Learner learner, Explorer explorer) {
        this.role = role;
        this.learner = learner;
        this.explorer = explorer;
        Problem problem = role.problem();
        List<Hierarchy.Charge> charges = role.unit.charges();
        visited = new StateTable(problem.space(), 1);
        charged = Stream.generate(() -> new StateTable(problem.space(), problem.actionCount()))
                .limit(charges.size())
                .toArray(StateTable[]::new);
        spared = new boolean[charges.size()][problem.actionCount()];
        for (int charge = 0; charge < spared.length; charge++) {
            for (String name : charges.get(charge).spared()) {
                spared[charge][problem.actions().indexOf(name)] = true;
            }
        }
        latestView = new int[charges.size()];
        latestChoice = new int[charges.size()];
    }

    void forgetDecisions() {
        Arrays.fill(latestView, -1);
    }

    /** Chooses in a state of the world, and returns the choice's target. */
    int decide(int state, Rng random) {
        view = role.view(state);
        Row row = learner.guide(view);
        choice = explorer.choose(row, random);
        if (!row.isLegal(choice)) {
            throw new PluginFailure.Breach("it chose action " + choice + ", which the unit " + role.name() + " lacks");
        }
        reward = 0;
        visited.set(view, 0, 1);
        for (int charge = 0; charge < spared.length; charge++) {
            if (!spared[charge][choice]) {
                latestView[charge] = view;
                latestChoice[charge] = choice;
            }
        }
        return role.targets[choice];
    }

    void earn(double amount) {
        reward += amount;
    }

    boolean seesChange(int state) {
        return role.view(state) != view;
    }

    boolean isSpared(int charge) {
        return spared[charge][choice];
    }

    /** Closes the open decision where this step of the world ends. */
    void report(Transition step, @Nullable Ending told) {
        next = role.view(step.next());
        gamma = step.gamma();
        ending = told;
        int charge = told == null ? -1 : role.charge(told);
        if (charge >= 0) {
            charged[charge].add(view, choice, 1);
        }
        explorer.observe(this);
        learner.learn(this);
    }

    /** Charges its latest decision that is not spared, if there is one, as an episode of one step. */
    void chargeLatest(int charge, Transition last) {
        if (latestView[charge] >= 0) {
            view = latestView[charge];
            choice = latestChoice[charge];
            reward = last.reward();
            learner.beginEpisode(view);
            report(last, last.ending());
            learner.endEpisode(this);
        }
    }

    void save(DataOutput out) throws IOException {
        learner.save(out);
        visited.save(out);
        for (StateTable counts : charged) {
            counts.save(out);
        }
    }

    void restore(DataInput in) throws IOException {
        learner.restore(in);
        visited.restore(in);
        for (StateTable counts : charged) {
            counts.restore(in);
        }
    }

    @Override
    public int state() {
        return view;
    }

    @Override
    public int action() {
        return choice;
    }

    @Override
    public double reward() {
        return reward;
    }

    @Override
    public int next() {
        return next;
    }

    @Override
    public double gamma() {
        return gamma;
    }

    @Override
    public @Nullable Ending ending() {
        return ending;
    }
}
