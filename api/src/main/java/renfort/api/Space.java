package renfort.api;

import java.util.List;
import java.util.StringJoiner;

/** Numbers the states. A state is one value of each factor, read like digits: the last factor changes fastest. */
public record Space(List<Factor> factors) {
    public Space {
        factors = List.copyOf(factors);
        if (factors.isEmpty() || factors.stream().map(Factor::name).distinct().count() < factors.size()) {
            throw new IllegalArgumentException("a space needs one or more factors, each with its own name");
        }
        if (factors.stream().mapToDouble(Factor::size).reduce(1, (a, b) -> a * b) > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("a space holds at most 2,147,483,647 states; use coarser factors");
        }
    }

    public static Space of(Factor... factors) {
        return new Space(List.of(factors));
    }

    /** The number of states. */
    public int size() {
        return stride(-1);
    }

    /** The state that has these values, one for each factor. */
    public int state(int... values) {
        if (values.length != factors.size()) {
            throw new IllegalArgumentException("a state takes " + factors.size() + " values, not " + values.length);
        }
        int state = 0;
        for (int i = 0; i < values.length; i++) {
            Factor factor = factors.get(i);
            if (values[i] < 0 || values[i] >= factor.size()) {
                throw new IllegalArgumentException(
                        factor.name() + " is " + values[i] + ", outside 0 to " + (factor.size() - 1));
            }
            state = state * factor.size() + values[i];
        }
        return state;
    }

    /** The value that the factor at this index has in a state. */
    public int value(int state, int factor) {
        return state / stride(factor) % factors.get(factor).size();
    }

    /** A state in words: {@code row=3 column=0}, or the value alone if there is one factor. */
    public String name(int state) {
        if (factors.size() == 1) {
            return factors.get(0).label(state);
        }
        var words = new StringJoiner(" ");
        for (int i = 0; i < factors.size(); i++) {
            words.add(factors.get(i).name() + "=" + factors.get(i).label(value(state, i)));
        }
        return words.toString();
    }

    private int stride(int factor) {
        int stride = 1;
        for (int i = factor + 1; i < factors.size(); i++) {
            stride *= factors.get(i).size();
        }
        return stride;
    }
}
