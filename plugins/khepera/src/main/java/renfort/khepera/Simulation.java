package renfort.khepera;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import renfort.api.Ability;
import renfort.api.Drawable;
import renfort.api.Ending;
import renfort.api.Environment;
import renfort.api.Factor;
import renfort.api.Feedback;
import renfort.api.Hierarchy;
import renfort.api.Rng;
import renfort.api.Space;
import renfort.api.scene.Scene;
import renfort.api.setting.Range;
import renfort.api.vector.Box;
import renfort.api.vector.Senses;

/** What every task shares: a robot in one of some rooms, its trail, and the rule that a bump ends the episode. */
abstract class Simulation implements Environment, Drawable, Hierarchy, Senses {
    static final Ending BUMP = Ending.failure("bump");
    private static final int PERCEPTIONS = 256;

    final Robot robot = new Robot();
    final RecentPath trail = new RecentPath();
    private final List<Starts> rooms;
    private Starts room;

    /** What the scene says is driving. */
    String driver = "";

    /** {@link Robot#LEFT} or {@link Robot#RIGHT}: where the wall is followed. */
    int side;

    private final Optional<UnitRules> rules;

    /** Without rules there are no units, and one learner drives. */
    Simulation(List<Arena> arenas, Optional<UnitRules> rules) {
        this.rules = rules;
        rooms = arenas.stream().map(Starts::new).toList();
        room = rooms.get(0);
    }

    @Override
    public final <A extends Ability> Optional<A> ability(Class<A> type) {
        return Environment.super.ability(type).filter(own -> type != Hierarchy.class || rules.isPresent());
    }

    @Override
    public final Space space() {
        return new Space(Stream.concat(
                        rules.stream().map(units -> Factor.labelled("wall", "left", "right")),
                        Robot.DIRECTIONS.stream().map(name -> Factor.numbered(name, 4)))
                .toList());
    }

    @Override
    public final List<Unit> units() {
        return rules.orElseThrow().units();
    }

    @Override
    public final int lead(int state) {
        return state / PERCEPTIONS;
    }

    @Override
    public int steer(int state, Trained units) {
        Decision decision = units.decide(state);
        driver = UnitRules.NAMES.get(decision.unit());
        return decision.action();
    }

    /** Places the robot, and clears what the task keeps during an episode. */
    abstract void begin(Starts starts, Rng random);

    final int state() {
        return (side == Robot.LEFT || rules.isEmpty() ? 0 : PERCEPTIONS) + robot.perception();
    }

    /** The eight sensors, from 0 to 1. Where a wall is followed, a ninth number is 1 if that is on the right. */
    @Override
    public final Box observations() {
        return Box.of(Sensor.ALL.size() + (rules.isPresent() ? 1 : 0), Range.UNIT);
    }

    @Override
    public final void observe(int state, float[] into) {
        robot.observe(into);
        if (rules.isPresent()) {
            into[Sensor.ALL.size()] = (float) lead(state);
        }
    }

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
    public final List<String> warnings() {
        return warningsOf(rooms.stream().map(each -> new Fairness(each.arena)).toList());
    }

    List<String> warningsOf(List<Fairness> fairness) {
        return fairness.stream().flatMap(each -> each.warnings().stream()).toList();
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
        return picture(Optional.empty());
    }

    final Scene picture(Optional<Place> goal) {
        return new RoomPicture(room.arena, robot).draw(trail, goal, driver);
    }

    @Override
    public final Tempo tempo() {
        return new Tempo(250, 1, OptionalInt.empty());
    }
}
