package renfort.api.setting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import renfort.api.InputException;
import renfort.api.Rng;

class ScheduleTest {
    private final Type<Schedule> type =
            Parameter.schedule("x", "1", Range.UNIT, "").type();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0.25                                     | 1000 | 0.25
            2/3                                      | 0    | 0.6666666666666666
            linear(1, 0.1, over=100)                 | 50   | 0.55
            linear(1, 0.1, over=100)                 | 500  | 0.1
            linear(1, 0, over=100, every=40)         | 79   | 0.6
            geometric(1, 0.5)                        | 3    | 0.125
            geometric(1, 0.99, every=100)            | 299  | 0.9801
            geometric(1, 0.99, every=100, floor=0.05)| 1000000 | 0.05
            harmonic(1)                              | 3    | 0.25
            harmonic(1, power=0.5, per=visit)        | 15   | 0.25
            harmonic(0.8, power=0.75)                | 15   | 0.1
            logarithmic(0.5)                         | 0    | 0.5
            logarithmic(1)                           | 10   | 0.39322301
            """)
    void followsItsFormulaAndReadsBack(String text, long count, double expected) {
        Schedule schedule = type.parse(text);
        assertThat(schedule.at(count)).isCloseTo(expected, within(1e-5));
        assertThat(type.parse(type.format(schedule))).isEqualTo(schedule);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0,5                              | with a point, as in 0.5
            1.5                              | out of range
            NaN                              | not a number
            1/0                              | not a finite number
            linear(1, 0.1)                   | lacks 'over'
            linear(1, 0,1, over=5)           | with a point
            linear(1, 2, over=5)             | out of range
            geometric(1, 1.01)               | out of range
            geometrc(1, 0.9)                 | did you mean 'geometric'
            harmonic(1, flor=0.1)            | did you mean 'floor'
            harmonic(1, per=steps)           | did you mean 'step'
            harmonic(1, every=0)             | out of range
            harmonic(1                       | closing bracket
            linear(1, 0, over=5%, per=visit) | not counted in visits
            """)
    void namesWhatIsWrong(String text, String message) {
        assertThatThrownBy(() -> type.parse(text))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void numbersReadBackExactly() {
        var random = new Rng(0);
        DoubleStream.generate(() -> Double.longBitsToDouble(random.nextLong()))
                .filter(Double::isFinite)
                .limit(5000)
                .forEach(value ->
                        assertThat(Numbers.parse(Numbers.format(value))).isEqualTo(value));
    }
}
