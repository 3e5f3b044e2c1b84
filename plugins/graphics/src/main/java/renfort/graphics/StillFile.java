package renfort.graphics;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import renfort.api.Renderer;
import renfort.api.kit.Pictures;
import renfort.api.scene.Picture;
import renfort.api.scene.Scene;

/** Writes its stills one above the other, or the last frame of a moving display, when it is closed. */
final class StillFile implements Renderer {
    private final Consumer<Picture> writer;
    private @Nullable Frame last;

    StillFile(Consumer<Picture> writer) {
        this.writer = writer;
    }

    @Override
    public void show(Scene scene) {
        List<Scene> before = last == null ? List.of() : last.scenes();
        frame(new Frame(Stream.concat(before.stream(), Stream.of(scene)).toList(), List.of(), 0));
    }

    @Override
    public void frame(Frame frame) {
        last = frame;
    }

    @Override
    public void close() {
        if (last != null) {
            writer.accept(Pictures.stacked(last.scenes(), last.caption()));
        }
    }
}
