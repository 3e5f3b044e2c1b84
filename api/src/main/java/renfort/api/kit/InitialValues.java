package renfort.api.kit;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import renfort.api.InputException;
import renfort.api.LearnerProvider;
import renfort.api.Rng;
import renfort.api.setting.Call;
import renfort.api.setting.Numbers;
import renfort.api.setting.Parameter;
import renfort.api.setting.Type;

/** What a table holds before learning: a constant, or numbers uniform from {@code low} to {@code high}. */
public record InitialValues(double low, double high) {
    /** The {@code initial} parameter, for a learner to declare. */
    public static final Parameter<InitialValues> PARAMETER =
            new Parameter<>("initial", new InitialType(), "0", "the values before any learning");

    /** A table that starts as a learner's settings say. */
    public static QTable table(LearnerProvider.Request request) {
        return new QTable(
                request.problem(), request.initial(request.get(PARAMETER).draw(request.random())));
    }

    /** Hashes each value from one draw, the state and the action, so that the order of visits plays no part. */
    public QTable.Initial draw(Rng random) {
        long seed = random.nextLong();
        if (low == high) {
            return (state, action) -> low;
        }
        return (state, action) -> low + (high - low) * ((Rng.derive(Rng.derive(seed, state), action) >>> 11) * 0x1p-53);
    }

    private record InitialType() implements Type<InitialValues> {
        @Override
        public InitialValues parse(String text) {
            Call call = Call.parse(text).orElseGet(() -> {
                String constant = Numbers.format(Numbers.parse(text));
                return new Call("uniform", List.of(constant, constant));
            });
            if (!call.name().equals("uniform")) {
                throw new InputException("'" + text + "' is not " + description());
            }
            Map<String, String> ends = call.bind(List.of("low", "high"), 2, List.of());
            double low = Numbers.parse(requireNonNull(ends.get("low")));
            double high = Numbers.parse(requireNonNull(ends.get("high")));
            if (low > high) {
                throw new InputException("uniform(low, high) takes the lower number first");
            }
            return new InitialValues(low, high);
        }

        @Override
        public String format(InitialValues values) {
            String low = Numbers.format(values.low);
            return values.low == values.high ? low : "uniform(" + low + ", " + Numbers.format(values.high) + ")";
        }

        @Override
        public String description() {
            return "a number, or uniform(low, high)";
        }

        @Override
        public List<String> completions() {
            return List.of("uniform(");
        }
    }
}
