package renfort.api.kit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import renfort.api.scene.Mark;
import renfort.api.scene.Picture;

class RasterTest {
    @Test
    void edgesAreSmoothedByTheAreaThatTheyCover() {
        var raster = new Raster(Picture.of(4, 1, List.of(Mark.box(0.5, 0, 2.5, 1, 0))), 1);
        // Half of white is 127.5.
        assertThat(raster.pixels()).containsExactly(0x808080, 0, 0, 0xffffff);
    }

    @Test
    void layersFadeAndFollowTheCameraByTheirOwnFactors() {
        List<Mark> block = List.of(Mark.box(3, 0, 1, 1, 0));
        var picture = new Picture(
                "",
                4,
                1,
                2,
                List.of(
                        new Picture.Layer(1, 0, block),
                        new Picture.Layer(0.5, 0.5, block),
                        new Picture.Layer(1, 1, block)),
                Optional.empty());
        assertThat(new Raster(picture, 1).pixels()).containsExactly(0xffffff, 0, 0x7f7f7f, 0);
    }

    private static List<Integer> written(String text) {
        return IntStream.of(new Raster(Picture.of(30, 30, List.of(new Mark.Text(text, 15, 15, 20, 0.5, 0))), 1)
                        .pixels())
                .boxed()
                .toList();
    }

    @Test
    void accentsGreekAndArrowsAreDrawnAndAMissingCharacterIsABox() {
        assertThat(Stream.of("e", "é", "è", "c", "ç", "œ", "γ", "ε", "→", "±", "я", "?", " ", "漢")
                        .map(RasterTest::written))
                .doesNotHaveDuplicates();
        assertThat(written("e\u0301")).isEqualTo(written("é"));
        assertThat(written("漢")).isEqualTo(written("字"));
    }

    /** In DejaVu Sans a digit advances by 1303 units of 2048, and H has ink from 201 to 1339 of its 1540, and up to 1493. */
    @ParameterizedTest
    @CsvSource({"0, 2201", "0.5, 1431", "1, 661"})
    void textIsMeasuredAndAnchoredByTheFontsOwnFigures(double anchor, double left) {
        assertThat(Typeface.width("2027", 2048)).isEqualTo(4 * 1303);
        Rectangle2D ink =
                Typeface.outline(new Mark.Text("H", 2000, 0, 2048, anchor, 0)).getBounds2D();
        assertThat(new double[] {ink.getMinX(), ink.getWidth(), ink.getHeight(), ink.getMaxY()})
                .containsExactly(new double[] {left, 1138, 1493, 0.35 * 2048}, within(1e-9));
    }

    @Test
    void aPointIsADotAndOddMarksDrawNothing() {
        assertThat(new Raster(Picture.of(5, 5, List.of(Mark.line(0, 3, 2.5, 2.5))), 1).pixels()[12])
                .isZero();
        List<Mark> odd = List.of(
                Mark.line(0, 0, 0, 0, 5, 5),
                Mark.line(0, -1, 0, 0, 5, 5),
                Mark.line(0, 1),
                Mark.polygon(0),
                Mark.box(Double.NaN, 0, 1, 1, 0),
                Mark.box(1e30, 0, 1, 1, 0));
        assertThat(new Raster(Picture.of(5, 5, odd), 1).pixels()).containsOnly(0xffffff);
    }
}
