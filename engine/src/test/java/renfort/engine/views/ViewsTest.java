package renfort.engine.views;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import renfort.api.Factor;
import renfort.api.Space;
import renfort.api.scene.Chart;
import renfort.engine.results.NumberTable;
import renfort.engine.results.TableLayout;
import renfort.engine.results.ValueTable;

class ViewsTest {
    private static NumberTable curve(double... returns) {
        return new NumberTable(
                List.of("episode", "step", "return"),
                IntStream.range(0, returns.length)
                        .mapToObj(i -> new double[] {i + 1, 10 * (i + 1), returns[i]})
                        .toList());
    }

    @Test
    void episodesThatEndAtOneStepAllCount() {
        var curve = new NumberTable(
                List.of("episode", "step", "return"),
                List.of(
                        new double[] {2, 10, 1},
                        new double[] {4, 10, 5},
                        new double[] {6, 20, 0},
                        new double[] {8, 20, 3},
                        new double[] {9, 20, 9}));
        assertThat(CurveChart.of(List.of(curve), "return", CurveChart.Along.STEP, 2)
                        .orElseThrow()
                        .series()
                        .get(0)
                        .points())
                .map(Chart.Point::y)
                .containsExactly(3.0, 3.0);
    }

    @Test
    void aBandCountsSeedsNotEpisodes() {
        Chart chart = CurveChart.of(
                        List.of(curve(0, 2, 5, 5), curve(3, 3, 5, 5, 9)), "return", CurveChart.Along.EPISODE, 2)
                .orElseThrow();
        assertThat(chart.series().get(0).points())
                .containsExactly(new Chart.Point(2, 2, 1, 3), new Chart.Point(4, 5, 5, 5));
    }

    @Test
    void exportedTextCannotBeAFormulaAndNumbersStayExact() {
        Space space = Space.of(Factor.labelled("s", "=1+1", "-3"));
        var layout = new TableLayout(space, List.of("@a", "b,c"), List.of(), Map.of(), List.of());
        ValueTable table = ValueTable.of(layout, new int[] {0, 1}, (state, row) -> {
            row[0] = -0.1 - 0.2;
            row[1] = state == 0 ? Double.NEGATIVE_INFINITY : 2;
        });
        var out = new StringWriter();
        CsvExport.q(table).write(out);
        assertThat(out.toString()).isEqualTo("""
                state,action,value
                '=1+1,'@a,-0.30000000000000004
                -3,'@a,-0.30000000000000004
                -3,"b,c",2
                """);
    }

    @Test
    void printedPoliciesListAllActionsNearTheBest() {
        var layout = new TableLayout(
                Space.of(Factor.numbered("s", 1)), List.of("a", "b", "c"), List.of(), Map.of(), List.of());
        ValueTable table = ValueTable.of(
                layout,
                new int[] {0},
                (state, row) -> System.arraycopy(new double[] {0.3, 0.2999, 0.1 + 0.2}, 0, row, 0, 3));
        assertThat(table.bestActions(0)).containsExactly("a", "c");
    }
}
