package renfort.engine.files;

import java.io.IOException;

/** Work on a file or a stream, which may fail. */
@FunctionalInterface
public interface IoConsumer<T> {
    void accept(T target) throws IOException;
}
