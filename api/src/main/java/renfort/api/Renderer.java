package renfort.api;

import renfort.api.scene.Scene;

/** Shows scenes. It knows no environment, so it works with all of them. */
@FunctionalInterface
public interface Renderer {
    void show(Scene scene);
}
