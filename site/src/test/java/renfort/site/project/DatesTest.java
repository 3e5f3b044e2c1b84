package renfort.site.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import renfort.api.InputException;

class DatesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2022-06-20              | false
            2022-06-20 PM           | true
            2022/6/20, afternoon    | true
            2022-06-20T14:30:00Z    | true
            2022-06-20 9h           | false
            2022-06-20 2:30 pm      | true
            20/06/2022              | false
            06/20/2022 matin        | false
            20.06.2022 Après-midi   | true
            20 juin 2022            | false
            June 20th, 2022 pm      | true
            20 Jun. 2022            | false
            """)
    void readsTheTwentiethOfJune(String text, boolean afternoon) {
        assertThat(Dates.read(text, false)).isEqualTo(HalfDay.of(LocalDate.of(2022, 6, 20), afternoon));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            05/06/2022      | write 2022-06-05 or 2022-05-06
            20/06/22        | is not a date
            2022-20-06      | no day of the calendar
            31/06/2022      | no day of the calendar
            20 jui 2022     | no day of the calendar
            2022-06-20 noon | is not a date
            0222-06-20      | from 1990
            """)
    void refusesWhatItWouldHaveToGuess(String text, String cause) {
        assertThatThrownBy(() -> Dates.read(text, false))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(text, cause);
    }

    @Test
    void aWeekendCountsOnlyAtEitherEnd() {
        HalfDay friday = Dates.read("2022-06-24 pm", false);
        assertThat(friday.through(Dates.read("2022-06-27 am", false))).isEqualTo(2);
        assertThat(friday.through(Dates.read("2022-06-25", true))).isEqualTo(3);
    }
}
