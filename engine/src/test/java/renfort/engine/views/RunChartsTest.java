package renfort.engine.views;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import renfort.api.scene.Chart;
import renfort.api.setting.Range;
import renfort.engine.fixtures.WithEngine;
import renfort.engine.runs.Run;

class RunChartsTest extends WithEngine {
    @Test
    void thePlayersCurvesHaveTheirPointsInTheRangeThatIsDrawn() {
        Run run = train("env=tic-tac-toe env.opponent=self episodes=1000 grade=false");
        var firstFive =
                new FigureOptions("", "", "", new Range(1, 5), Range.ANY, FigureOptions.Log.AUTO, 1, Language.EN);
        Chart chart = RunCharts.of(
                        run, run.startedSeeds(), new CurveChoice(Optional.empty(), CurveChart.Along.EPISODE, firstFive))
                .orElseThrow();
        assertThat(chart.series())
                .hasSize(2)
                .allSatisfy(player ->
                        assertThat(player.points()).map(Chart.Point::x).containsExactly(1.0, 2.0, 3.0, 4.0, 5.0));
    }

    @Test
    void theBandOfAFlatCurveFitsItsAxis() {
        List<Chart.Point> points = IntStream.range(0, 10)
                .mapToObj(x -> new Chart.Point(x, 0.9 + x / 1000.0, 0.67, 1.13))
                .toList();
        Chart.Axis axis = CurveChart.axis("return", points, 0);
        assertThat(axis.min()).isCloseTo(0.67, within(0.01));
        assertThat(axis.max()).isCloseTo(1.13, within(0.01));
    }
}
