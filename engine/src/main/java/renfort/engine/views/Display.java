package renfort.engine.views;

import java.util.List;
import renfort.api.Renderer;
import renfort.api.RendererProvider;
import renfort.api.scene.Scene;
import renfort.api.setting.Parameter;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Plugin;
import renfort.engine.experiment.Experiment;

/** Hands scenes to an experiment's renderer. */
public final class Display {
    private Display() {}

    /** Shows each scene after a blank line. */
    public static void show(Experiment experiment, RendererProvider.Screen screen, List<? extends Scene> scenes) {
        Plugin plugin = experiment.plugin(Kind.RENDERER);
        var request = new RendererProvider.Request() {
            @Override
            public <T> T get(Parameter<T> parameter) {
                return experiment.settings(Kind.RENDERER).get(parameter);
            }

            @Override
            public RendererProvider.Screen screen() {
                return screen;
            }
        };
        plugin.call("while drawing", () -> {
            Renderer renderer = ((RendererProvider) plugin.provider()).create(request);
            for (Scene scene : scenes) {
                screen.out().println();
                renderer.show(scene);
            }
            return renderer;
        });
    }
}
