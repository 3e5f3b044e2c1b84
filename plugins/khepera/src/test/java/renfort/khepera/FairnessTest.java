package renfort.khepera;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FairnessTest {
    private static final Polygon SQUARE = Polygon.box(0, 0, 1000, 1000);

    private static List<String> warnings(Polygon outline, Polygon... obstacles) {
        return new Fairness(new Arena("w", outline, List.of(obstacles))).warnings();
    }

    private static void assertOnly(List<String> warnings, String... words) {
        assertThat(warnings).hasSize(1);
        assertThat(warnings.get(0)).contains(words);
    }

    @Test
    void sharpCornersAndATinyObstacleAreNamedWhicheverWayTheCornersRun() {
        for (Polygon outline : List.of(Polygon.of(0, 0, 1000, 0, 0, 500), Polygon.of(0, 500, 1000, 0, 0, 0))) {
            List<String> warnings = warnings(outline, Polygon.box(200, 100, 5, 5));
            assertThat(warnings).hasSize(3);
            assertThat(warnings.get(0)).contains("26.6 degrees at (1000, 0); 63.4 degrees at (0, 500).");
            assertThat(warnings.get(1)).contains("obstacle 1, of 5 mm, at (200, 100)");
            assertThat(warnings.get(2)).contains("passage", "100 mm from (200, 100) to (200, 0)");
        }
    }

    @Test
    void overlapsMakeCornersAndHideThem() {
        // The slanted side overhangs the floor from (500, 0).
        assertOnly(warnings(SQUARE, Polygon.of(400, -100, 800, 300, 300, 300, 300, -100)), "45 degrees at (500, 0).");
        assertThat(warnings(SQUARE, Polygon.of(400, -100, 700, 200, 700, -100))).isEmpty();
    }

    @Test
    void thinWallsCountInTheOutlineToo() {
        assertOnly(
                warnings(Polygon.of(0, 0, 500, 0, 500, 400, 505, 400, 505, 0, 1000, 0, 1000, 1000, 0, 1000)),
                "under 20 mm",
                "5 mm from");
        assertOnly(warnings(SQUARE, Polygon.box(500, -50, 8, 500)), "under 20 mm", "8 mm from");
        assertOnly(warnings(SQUARE, Polygon.of(500, 500, 510, 500, 505, 509)), "obstacle 1");
    }

    @Test
    void passagesAreMeasuredBetweenWallsThatFace() {
        assertOnly(
                warnings(SQUARE, Polygon.box(200, 200, 200, 200), Polygon.box(460, 480, 200, 200)),
                "100 mm from (400, 400) to (460, 480)");
        assertThat(warnings(SQUARE, Polygon.box(120, 120, 20, 20))).isEmpty();
    }

    @Test
    void roundAndChamferedRoomsAndBuriedFlawsAreFair() {
        Polygon round = Polygon.of(IntStream.range(0, 200)
                .mapToDouble(i -> i * Math.PI / 100)
                .flatMap(angle -> DoubleStream.of(500 * StrictMath.cos(angle), 500 * StrictMath.sin(angle)))
                .toArray());
        assertThat(warnings(round)).isEmpty();
        assertThat(warnings(Polygon.of(0, 30, 30, 0, 1000, 0, 1000, 1000, 0, 1000)))
                .isEmpty();
        assertThat(warnings(SQUARE, Polygon.box(300, 300, 300, 300), Polygon.box(400, 400, 5, 5)))
                .isEmpty();
        assertThat(warnings(
                        Polygon.of(0, 0, 1000, 0, 1000, 1000, -900, 1000, 0, 900), Polygon.box(-1000, 800, 1000, 300)))
                .isEmpty();
    }
}
