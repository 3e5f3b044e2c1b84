package renfort.engine.views;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import renfort.api.InputException;
import renfort.api.Renderer;
import renfort.api.RendererProvider;
import renfort.api.scene.Scene;
import renfort.api.setting.Parameter;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Plugin;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Experiment;

/** Hands scenes to a renderer. */
public final class Display {
    private Display() {}

    /** Shows each scene after a blank line, with the renderer that a draft chooses, unless that one only writes files. */
    public static void show(
            Draft draft, Catalog catalog, RendererProvider.Screen screen, List<? extends Scene> scenes) {
        Experiment chosen = Experiment.resolve(draft.without(key -> !Kind.RENDERER.owns(key)), catalog);
        boolean onScreen = extensions(chosen.plugin(Kind.RENDERER)).isEmpty();
        render(
                onScreen ? chosen : Experiment.resolve(Draft.EMPTY, catalog),
                screen,
                OutputStream.nullOutputStream(),
                scenes,
                screen.out()::println);
    }

    /** One scene as the bytes of a file, by the first renderer that writes its extension. */
    public static byte[] file(String name, Scene scene, Catalog catalog) {
        String extension = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        List<Plugin> renderers = catalog.of(Kind.RENDERER);
        Plugin writer = renderers.stream()
                .filter(plugin -> extensions(plugin).contains(extension))
                .findFirst()
                .orElseThrow(() ->
                        new InputException("out: no renderer writes '" + name + "'; its name must end in one of: "
                                + renderers.stream()
                                        .flatMap(plugin -> extensions(plugin).stream())
                                        .map(known -> "." + known)
                                        .collect(Collectors.joining(", "))));
        var bytes = new ByteArrayOutputStream();
        var blind = new RendererProvider.Screen(new PrintWriter(Writer.nullWriter()), 80, false, false);
        render(
                Experiment.resolve(Draft.parse(Kind.RENDERER.key() + "=" + writer.id()), catalog),
                blind,
                bytes,
                List.of(scene),
                () -> {});
        return bytes.toByteArray();
    }

    /** Hands over the scenes, whichever way the renderer puts them out. */
    public static void render(
            Experiment experiment,
            RendererProvider.Screen screen,
            OutputStream file,
            List<? extends Scene> scenes,
            Runnable before) {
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

            @Override
            public OutputStream file() {
                return file;
            }
        };
        plugin.call("while drawing", () -> {
            Renderer renderer = ((RendererProvider) plugin.provider()).create(request);
            for (Scene scene : scenes) {
                before.run();
                renderer.show(scene);
            }
            return renderer;
        });
    }

    private static List<String> extensions(Plugin renderer) {
        return renderer.call("while listing its extensions", ((RendererProvider) renderer.provider())::extensions);
    }
}
