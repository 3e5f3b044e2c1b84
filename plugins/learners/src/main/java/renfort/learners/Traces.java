package renfort.learners;

import static java.util.Objects.requireNonNull;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import renfort.api.Row;
import renfort.api.setting.Parameter;
import renfort.api.setting.Range;

/** Eligibility traces, kept only for the pairs where they are not yet negligible. They last one episode. */
final class Traces {
    enum Variant {
        REPLACING,
        ACCUMULATING
    }

    static final Parameter<Double> LAMBDA =
            Parameter.number("lambda", 0.8, Range.UNIT, "how far back an error reaches");
    static final Parameter<Variant> VARIANT =
            Parameter.choice("traces", Variant.REPLACING, "whether a visit sets a trace to 1, or adds 1 to it");
    static final double NEGLIGIBLE = 1e-4;

    private static final class Trace {
        @Nullable
        Row row;

        int action;
        double eligibility;
        // The step size at the pair's last visit, since each pair may have its own.
        double alpha;
    }

    private final boolean replacing;
    private Trace[] traces = {};
    private int count;

    Traces(Variant variant) {
        replacing = variant == Variant.REPLACING;
    }

    /** Sets a pair's trace to an amount, or adds that to it. */
    void visit(Row row, int action, double amount, double alpha) {
        int i = 0;
        while (i < count && (traces[i].action != action || !row.equals(traces[i].row))) {
            i++;
        }
        if (i == traces.length) {
            traces = Stream.concat(
                            Stream.of(traces), Stream.generate(Trace::new).limit(i + 16L))
                    .toArray(Trace[]::new);
        }
        Trace trace = traces[i];
        trace.eligibility = i == count || replacing ? amount : trace.eligibility + amount;
        trace.row = row;
        trace.action = action;
        trace.alpha = alpha;
        count = Math.max(count, i + 1);
    }

    /** Q ← Q + α δ e for every pair, then e ← decay × e. */
    void apply(double delta, double decay) {
        for (int i = count - 1; i >= 0; i--) {
            Trace trace = traces[i];
            Row row = requireNonNull(trace.row);
            row.set(trace.action, row.value(trace.action) + trace.alpha * delta * trace.eligibility);
            trace.eligibility *= decay;
            if (Math.abs(trace.eligibility) < NEGLIGIBLE) {
                traces[i] = traces[--count];
                traces[count] = trace;
            }
        }
    }

    void clear() {
        count = 0;
    }
}
