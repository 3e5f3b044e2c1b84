package renfort.graphics;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.junit.jupiter.api.Test;
import renfort.api.Renderer;
import renfort.api.scene.Mark;
import renfort.api.scene.Picture;

class GifTest {
    /** What a viewer finds in the blocks of a file: each frame's delay, and whether to loop for ever. */
    private record Timing(List<Integer> delays, boolean loops) {
        static Timing of(byte[] file) {
            ByteBuffer in = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
            assertThat(new String(file, 0, 6, US_ASCII)).isEqualTo("GIF89a");
            in.position(13 + paletteLength(file[10]));
            List<Integer> delays = new ArrayList<>();
            boolean loops = false;
            int delay = 0;
            for (byte kind = in.get(); kind != ';'; kind = in.get()) {
                int at = in.position();
                if (kind == ',') {
                    delays.add(delay);
                    delay = 0;
                    in.position(at + 10 + paletteLength(file[at + 8]));
                } else if (in.get() == (byte) 0xf9) {
                    delay = in.getChar(at + 3);
                } else {
                    loops |= delays.isEmpty() && new String(file, at + 2, 15, US_ASCII).equals("NETSCAPE2.0\3\1\0\0");
                }
                for (int length = in.get() & 0xff; length > 0; length = in.get() & 0xff) {
                    in.position(in.position() + length);
                }
            }
            return new Timing(delays, loops);
        }

        private static int paletteLength(byte flags) {
            return flags < 0 ? 6 << (flags & 7) : 0;
        }
    }

    private static int colour(int frame) {
        return 0x123456 + 0x010203 * frame;
    }

    private static byte[] film(double... seconds) {
        var file = new ByteArrayOutputStream();
        try (var gif = new Gif(file, 1)) {
            for (int i = 0; i < seconds.length; i++) {
                Picture picture = Picture.of(40, 40, List.of(Mark.disc(20, 20, 40, colour(i))));
                gif.frame(new Renderer.Frame(List.of(picture), List.of(), seconds[i]));
            }
        }
        return file.toByteArray();
    }

    @Test
    void framesHaveTheirDelaysAndLoop() {
        assertThat(Timing.of(film(0.2, 0.02, 1, 1000))).isEqualTo(new Timing(List.of(20, 2, 100, 65_535), true));
    }

    @Test
    void theSpeedHoldsWhereDelaysAreRoundedOrTooShort() {
        assertThat(Timing.of(film(1 / 30.0, 1 / 30.0, 1 / 30.0)).delays).containsExactly(3, 4, 3);
        assertThat(Timing.of(film(0.01, 0.01, 0.01, 0.01, 0.01, 0.01, 1)).delays)
                .containsExactly(2, 2, 2, 100);
    }

    @Test
    void eachFrameKeepsItsOwnColours() throws IOException {
        ImageReader reader = ImageIO.getImageReadersByFormatName("gif").next();
        reader.setInput(new MemoryCacheImageInputStream(new ByteArrayInputStream(film(1, 1, 1))));
        for (int i = 0; i < 3; i++) {
            assertThat(reader.read(i).getRGB(20, 20) & 0xffffff).isEqualTo(colour(i));
        }
    }

    @Test
    void theReadmesPictureMoves() throws IOException {
        Timing timing = Timing.of(Files.readAllBytes(Path.of("../../docs/dodge.gif")));
        assertThat(timing.loops).isTrue();
        assertThat(timing.delays).hasSize(80).containsOnly(4, 5);
    }
}
