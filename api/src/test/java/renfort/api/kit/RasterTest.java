package renfort.api.kit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import renfort.api.scene.Mark;
import renfort.api.scene.Picture;

class RasterTest {
    @Test
    void edgesAreSmoothedByTheAreaThatTheyCover() {
        var raster = new Raster(Picture.of(4, 1, List.of(Mark.box(0.5, 0, 2.5, 1, 0))), 1);
        assertThat(raster.pixels()).containsExactly(0x7f7f7f, 0, 0, 0xffffff);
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

    @Test
    void everyPrintableCharacterHasItsOwnStrokes() {
        assertThat(IntStream.rangeClosed(' ', '~')
                        .mapToObj(
                                letter -> StrokeFont.strokes(new Mark.Text(Character.toString(letter), 0, 0, 10, 0, 0)))
                        .distinct()
                        .count())
                .isEqualTo(95);
    }
}
