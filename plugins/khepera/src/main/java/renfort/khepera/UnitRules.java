package renfort.khepera;

import java.util.List;
import java.util.stream.Stream;
import renfort.api.Ending;
import renfort.api.Hierarchy;

/** The four units of context C2, and who is charged with a bump. A lost wall always goes to the unit that moved. */
enum UnitRules {
    /** R1 and R2. */
    REPAIRED,
    /** R1: a bump is charged to T1, even if T2 chose the move. */
    ONLY_R1,
    /** R2: a bump during a retreat is charged to the decision before it. */
    ONLY_R2,
    /** Each unit is charged with its own moves, as in the thesis. */
    LITERAL;

    static final Ending LOST_WALL = Ending.failure("lost-wall");

    /** By index: the units in command on the left and on the right, then those that they call. */
    static final List<String> NAMES = List.of("T1", "T1'", "T2", "T2'");

    List<Hierarchy.Unit> units() {
        return List.of(
                commander(0, Robot.VEER_RIGHT),
                commander(1, Robot.VEER_LEFT),
                helper(2, Robot.LEFT, Robot.VEER_LEFT, Robot.SPIN_LEFT),
                helper(3, Robot.RIGHT, Robot.VEER_RIGHT, Robot.SPIN_RIGHT));
    }

    private Hierarchy.Unit commander(int index, int retreat) {
        String away = Robot.ACTIONS.get(retreat);
        Hierarchy.Charge bump = this == REPAIRED || this == ONLY_R2
                ? Hierarchy.Charge.of(Simulation.BUMP, away)
                : Hierarchy.Charge.of(Simulation.BUMP);
        return new Hierarchy.Unit(
                NAMES.get(index),
                Robot.DIRECTIONS.subList(0, 3),
                List.of(Robot.ACTIONS.get(Robot.AHEAD), NAMES.get(index + 2), away),
                List.of(bump, Hierarchy.Charge.of(LOST_WALL)));
    }

    private Hierarchy.Unit helper(int index, int side, int veer, int spin) {
        List<Ending> charged =
                this == REPAIRED || this == ONLY_R1 ? List.of(LOST_WALL) : List.of(Simulation.BUMP, LOST_WALL);
        return new Hierarchy.Unit(
                NAMES.get(index),
                List.of(Robot.DIRECTIONS.get(side)),
                Stream.of(Robot.AHEAD, veer, spin).map(Robot.ACTIONS::get).toList(),
                charged.stream().map(Hierarchy.Charge::of).toList());
    }
}
