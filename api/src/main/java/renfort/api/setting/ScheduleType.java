package renfort.api.setting;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import renfort.api.InputException;
import renfort.api.setting.Schedule.Constant;
import renfort.api.setting.Schedule.Geometric;
import renfort.api.setting.Schedule.Harmonic;
import renfort.api.setting.Schedule.Linear;
import renfort.api.setting.Schedule.Logarithmic;
import renfort.api.setting.Schedule.Per;
import renfort.api.setting.Schedule.Shape;

/** Reads and writes schedules, and refuses one that would leave its range. */
record ScheduleType(Range range) implements Type<Schedule> {
    private static final List<String> SHAPES = List.of("linear", "geometric", "harmonic", "logarithmic");
    private static final List<String> OPTIONS = List.of("every", "floor", "per");
    private static final Type<Per> PER = new ChoiceType<>(List.of(Per.EPISODE, Per.STEP, Per.VISIT));
    private static final long LONGEST = 1_000_000_000_000_000L;

    @Override
    public Schedule parse(String text) {
        return Call.parse(text).map(this::parse).orElseGet(() -> Schedule.constant(inRange(text)));
    }

    private Schedule parse(Call call) {
        Map<String, String> given = switch (call.name()) {
            case "linear" -> call.bind(List.of("from", "to", "over"), 3, OPTIONS);
            case "geometric" -> call.bind(List.of("from", "ratio"), 2, OPTIONS);
            case "harmonic" -> call.bind(List.of("from", "power"), 1, OPTIONS);
            case "logarithmic" -> call.bind(List.of("from"), 1, OPTIONS);
            default -> throw Spelling.unknown("schedule", call.name(), SHAPES);
        };
        Shape shape = shape(call.name(), given);
        boolean share = shape instanceof Linear linear && linear.share();
        Per per = given.containsKey("per") ? PER.parse(given.get("per")) : share ? Per.BUDGET : Per.EPISODE;
        if (share && per == Per.VISIT) {
            throw new InputException("the budget is not counted in visits: give 'over' as a number");
        }
        long every = Numbers.parseWhole(given.getOrDefault("every", "1"), 1, LONGEST);
        double floor = given.containsKey("floor") ? inRange(given.get("floor")) : Double.NEGATIVE_INFINITY;
        var schedule = new Schedule(shape, every, floor, per);
        // Every shape is monotonic, so its two ends bound it.
        double limit = schedule.at(Long.MAX_VALUE);
        if (!Double.isFinite(limit) || limit < range.min() || limit > range.max()) {
            throw new InputException("this schedule goes out of range: it must stay " + range.description());
        }
        return schedule;
    }

    private Shape shape(String name, Map<String, String> given) {
        double from = inRange(requireNonNull(given.get("from")));
        return switch (name) {
            case "linear" -> linear(from, inRange(requireNonNull(given.get("to"))), requireNonNull(given.get("over")));
            case "geometric" ->
                new Geometric(from, Range.UNIT.check(Numbers.parse(requireNonNull(given.get("ratio")))));
            case "harmonic" ->
                new Harmonic(from, Range.NOT_NEGATIVE.check(Numbers.parse(given.getOrDefault("power", "1"))));
            default -> new Logarithmic(from);
        };
    }

    private static Linear linear(double from, double to, String over) {
        return over.endsWith("%")
                ? new Linear(from, to, (double) Numbers.parseWhole(over.substring(0, over.length() - 1), 1, 100), true)
                : new Linear(from, to, (double) Numbers.parseWhole(over, 1, LONGEST), false);
    }

    private double inRange(String text) {
        return range.check(Numbers.parse(text));
    }

    @Override
    public String format(Schedule schedule) {
        Shape shape = schedule.shape();
        String start;
        if (shape instanceof Linear linear) {
            start = "linear(" + Numbers.format(linear.from()) + ", " + Numbers.format(linear.to()) + ", over="
                    + Numbers.format(linear.over()) + (linear.share() ? "%" : "");
        } else if (shape instanceof Geometric geometric) {
            start = "geometric(" + Numbers.format(geometric.from()) + ", " + Numbers.format(geometric.ratio());
        } else if (shape instanceof Harmonic harmonic) {
            start = "harmonic(" + Numbers.format(harmonic.from()) + ", power=" + Numbers.format(harmonic.power());
        } else if (shape instanceof Logarithmic logarithmic) {
            start = "logarithmic(" + Numbers.format(logarithmic.from());
        } else {
            return Numbers.format(((Constant) shape).value());
        }
        return start
                + (schedule.every() == 1 ? "" : ", every=" + schedule.every())
                + (Double.isInfinite(schedule.floor()) ? "" : ", floor=" + Numbers.format(schedule.floor()))
                + (schedule.per() == Per.BUDGET ? "" : ", per=" + PER.format(schedule.per()))
                + ")";
    }

    @Override
    public String description() {
        return range.description() + ", or a schedule";
    }

    @Override
    public List<String> completions() {
        return SHAPES.stream().map(shape -> shape + "(").toList();
    }
}
