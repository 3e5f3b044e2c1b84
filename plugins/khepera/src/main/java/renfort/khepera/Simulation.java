package renfort.khepera;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import renfort.api.Drawable;
import renfort.api.Ending;
import renfort.api.Environment;
import renfort.api.Factor;
import renfort.api.Feedback;
import renfort.api.Rng;
import renfort.api.scene.Scene;

/** What every task shares: a robot in one of some rooms, its trail, and the rule that a bump ends the episode. */
abstract class Simulation implements Environment, Drawable {
    static final Ending BUMP = Ending.failure("bump");
    static final int PERCEPTIONS = 256;

    final Robot robot = new Robot();
    final RecentPath trail = new RecentPath();
    private final List<Starts> rooms;
    private Starts room;

    /** What the scene says is driving. */
    String driver = "";

    Simulation(List<Arena> arenas) {
        rooms = arenas.stream().map(Starts::new).toList();
        room = rooms.get(0);
    }

    static Stream<Factor> perceived() {
        return Robot.DIRECTIONS.stream().map(name -> Factor.numbered(name, 4));
    }

    /** Places the robot, and clears what the task keeps during an episode. */
    abstract void begin(Starts starts, Rng random);

    abstract int state();

    /** Refuses a room without a start now, and not in the middle of a run. */
    final Simulation checked() {
        for (Starts each : rooms) {
            begin(each, new Rng(0));
        }
        return this;
    }

    @Override
    public final List<String> actions() {
        return Robot.ACTIONS;
    }

    @Override
    public List<String> warnings() {
        return fairness().flatMap(each -> each.warnings().stream()).toList();
    }

    final Stream<Fairness> fairness() {
        return rooms.stream().map(each -> new Fairness(each.arena));
    }

    @Override
    public final int reset(Rng random) {
        room = rooms.get(random.nextInt(rooms.size()));
        driver = "";
        begin(room, random);
        trail.restart(robot);
        return state();
    }

    /** Moves, and says whether the episode goes on. */
    final boolean drive(int action, Rng random, Feedback feedback) {
        robot.move(action, random);
        robot.sense(room.arena, random);
        trail.follow(robot);
        if (robot.hasBumped()) {
            feedback.reward(-1);
            feedback.end(BUMP);
        }
        return !robot.hasBumped();
    }

    @Override
    public Scene draw(int state, double progress) {
        return picture().draw();
    }

    final RoomPicture picture() {
        return new RoomPicture(room.arena, robot, trail, driver);
    }

    @Override
    public final Tempo tempo() {
        return new Tempo(250, 1, OptionalInt.empty());
    }
}
