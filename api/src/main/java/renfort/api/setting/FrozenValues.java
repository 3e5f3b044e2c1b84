package renfort.api.setting;

import java.util.List;
import java.util.Map;
import renfort.api.Problem;
import renfort.api.Space;
import renfort.api.kit.QTable;

/** The action values that a run learned, in the states that it visited. They never change. */
public record FrozenValues(String name, String content, Space space, List<String> actions, Map<Integer, double[]> rows)
        implements Input.File {

    /** These values where there are some, and others elsewhere. Other factors or actions are refused. */
    public QTable.Initial over(Problem problem, QTable.Initial otherwise) {
        problem.checkFits(name, space, actions);
        return (state, action) -> {
            double[] row = rows.get(state);
            return row != null && Double.isFinite(row[action]) ? row[action] : otherwise.at(state, action);
        };
    }
}
