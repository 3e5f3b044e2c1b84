package renfort.shell.parsing;

import static renfort.engine.fixtures.Mutations.survives;

import java.util.Set;
import org.junit.jupiter.api.Test;
import renfort.engine.experiment.Draft;
import renfort.engine.fixtures.WithEngine;
import renfort.engine.monitor.Monitor;
import renfort.engine.sweep.Grid;

class MutatedLinesTest extends WithEngine {
    @Test
    void commandLinesAndAxes() {
        survives(
                "env=gridworld 'learner=[sarsa, \"q-learning\"]' explorer.epsilon=linear(1, [0, 0.1], over=9) # why",
                ".",
                line -> {
                    Draft draft = Draft.parse(Words.split(line).toArray(String[]::new));
                    Grid.of(draft, Set.of(), workbench(), Monitor.silent());
                });
    }
}
