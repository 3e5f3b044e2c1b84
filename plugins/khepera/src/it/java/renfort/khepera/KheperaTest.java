package renfort.khepera;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.api.InputException;
import renfort.api.Rng;
import renfort.engine.experiment.Setting;
import renfort.engine.fixtures.WithEngine;
import renfort.engine.results.Evaluation;
import renfort.engine.runs.Run;

class KheperaTest extends WithEngine {
    private static double failuresPerMillion(Evaluation played) {
        return 1e6
                * (double) (played.endings().getOrDefault("bump", 0L)
                        + played.endings().getOrDefault("lost-wall", 0L))
                / (double) played.steps();
    }

    private String world(String json) {
        return Setting.quote("env.world=" + write("world.json", json));
    }

    /** Turned rectangles, each in its own cell of a room, which leaves 120 mm or more around it. */
    private String fairWorld(long seed) {
        var random = new Rng(seed);
        int columns = 1 + random.nextInt(4);
        int rows = 1 + random.nextInt(4);
        List<List<List<Double>>> obstacles = new ArrayList<>();
        for (int cell = 0; cell < columns * rows; cell++) {
            double angle = Math.PI * random.nextDouble();
            double length = 10 + 130 * random.nextDouble();
            double width = 10 + 100 * random.nextDouble();
            List<List<Double>> corners = new ArrayList<>();
            for (int[] sign : new int[][] {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}) {
                corners.add(List.of(
                        300
                                + 480 * (cell % columns)
                                + sign[0] * length * Math.cos(angle)
                                - sign[1] * width * Math.sin(angle),
                        300
                                + 480 * Math.floorDiv(cell, columns)
                                + sign[0] * length * Math.sin(angle)
                                + sign[1] * width * Math.cos(angle)));
            }
            obstacles.add(corners);
        }
        return world("{\"outline\": [[0,0],[%1$d,0],[%1$d,%2$d],[0,%2$d]], \"obstacles\": %3$s}"
                .formatted(120 + 480 * columns, 120 + 480 * rows, obstacles));
    }

    @Test
    @Tag("long")
    void learnsBothWallsOnItsDefaults() {
        Run run = train("env=khepera seeds=10");
        assertThat(run.record().seeds())
                .extracting(result -> result.training().stopReason())
                .containsOnly("solved");
        assertThat(run.record().warnings()).isEmpty();
        for (String unseen : List.of("room", "blocks", "maze", "trap", "pillars")) {
            Evaluation played = evaluate(run, 40, "env.world=" + unseen).evaluation();
            assertThat(failuresPerMillion(played)).as(unseen).isLessThan(50);
            assertThat(played.measures().get("progress") * 40 / (double) played.steps())
                    .isBetween(0.5, 1.5);
        }
    }

    @Test
    void reachesGoalsInFairWorldsAndGivesUpOnOthersAtTheTimeLimit() {
        Run run = train("env=khepera");
        for (String world : List.of("blocks", "maze", "trap", "../examples/flat-world.json")) {
            assertThat(evaluate(run, 1000, "env.task=goal env.world=" + world)
                            .evaluation()
                            .endings()
                            .get("goal"))
                    .as(world)
                    .isGreaterThanOrEqualTo(990);
        }
        for (int seed = 0; seed < 8; seed++) {
            assertThat(evaluate(run, 300, "env.task=goal " + fairWorld(seed))
                            .evaluation()
                            .endings()
                            .get("goal"))
                    .isGreaterThanOrEqualTo(297);
        }
        assertThat(evaluate(run, 3, "env.task=goal env.world=corridor env.goal=500,500")
                        .evaluation()
                        .endings())
                .containsExactly(entry("time-limit", 3L));
        assertThatThrownBy(() -> train("env=khepera env.task=goal"))
                .hasMessageContaining("evaluate last env.task=goal");
    }

    @Test
    void aRunResumedDuringItsFinalStreakStopsWhereAStraightOneDoes() {
        Run straight = train("env=khepera");
        long episodes = first(straight).training().episodes();
        assertThat(resume(train("env=khepera episodes=" + (episodes - 2)), 100L, null)
                        .record()
                        .digest())
                .isEqualTo(straight.record().digest());
    }

    @ParameterizedTest
    @ValueSource(strings = {"env.rules=literal", "env.rules=only-r1", "env.rules=only-r2", "env.world=slant"})
    void collapsesWithoutBothRulesOrAmongAcuteCorners(String change) {
        Run run = train("env=khepera seeds=5 " + change);
        assertThat(run.record().seeds())
                .extracting(result -> result.training().stopReason())
                .containsOnly("collapsed");
        assertThat(run.record().seeds())
                .allMatch(seed -> seed.warnings().stream().anyMatch(warning -> warning.contains("'audit'")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"outline": [[0,0],[900,900],[900,0],[0,900]]}                | line 1: the outline crosses itself: its side from (0, 0) to (900, 900)
            {"outline": [[0,0],[500,0],[900,0]]}                          | crosses itself
            {"outline": [[0,0],[900,0],[0,0]]}                            | three or more
            {"outline": [[0,0],[1,0],[1,1],[0,1]]}                        | no room to start
            {"outline": [[0,0],[900,0],[900,80],[0,80]]}                  | no room to start
            {"outline": [[0,0],[900,0],[0,900]], "obstacles": [[[-9,-9],[990,-9],[-9,990]]]} | no room to start
            {"outline": [[0,0],[900,0],[0,900]], "obstacle": []}          | did you mean 'obstacles'
            {"outline": [[0,0],[900,0],[0,900]], "obstacles": [[1,2]]}    | each corner of obstacle 1 is [x, y]
            {"outline": [[0,0],[900,0,5],[0,900]]}                        | with a point for decimals
            {"outline": [[0,0],[9e9,0],[0,900]]}                          | millimetres
            {}                                                            | needs an "outline"
            """)
    void aWorldThatCannotWorkIsRefusedWithItsCause(String json, String cause) {
        assertThatThrownBy(() -> train("env=khepera " + world(json)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("world.json")
                .hasMessageContaining(cause);
    }

    @Test
    void aClosedOutlineInAnyLetterCaseIsTheSameRoom() {
        String drawn = world("{\"Outline\": [[0,0],[1000,0],[1000,1000],[0,1000],[0,0]], \"obstacles\": null}");
        assertThat(train("env=khepera episodes=9 max-steps=500 " + drawn)
                        .record()
                        .digest())
                .isEqualTo(train("env=khepera episodes=9 max-steps=500 env.world=room")
                        .record()
                        .digest());
    }
}
