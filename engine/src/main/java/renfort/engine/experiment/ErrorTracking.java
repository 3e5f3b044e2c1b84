package renfort.engine.experiment;

import java.util.List;
import renfort.api.setting.Parameter;
import renfort.api.setting.Type;

/** What a learner's values are measured against while it trains. */
public enum ErrorTracking {
    FALSE,
    /** The values that it estimates: those of the policy that it plays if it is on-policy, else the optimal ones. */
    OWN,
    OPTIMUM;

    /** Users ask for {@link #OWN} as {@code true}. */
    static final Type<ErrorTracking> TYPE = new Type<>() {
        private final Type<ErrorTracking> named =
                Parameter.choice("track-error", FALSE, "").type();

        @Override
        public ErrorTracking parse(String text) {
            return text.strip().equalsIgnoreCase("true") ? OWN : named.parse(text);
        }

        @Override
        public String format(ErrorTracking value) {
            return named.format(value);
        }

        @Override
        public String description() {
            return "false; true or own, for the values that the learner estimates; or optimum";
        }

        @Override
        public List<String> completions() {
            return List.of("true", "false", "optimum");
        }
    };

    public boolean isOn() {
        return this != FALSE;
    }
}
