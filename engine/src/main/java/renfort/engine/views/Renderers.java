package renfort.engine.views;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import renfort.api.InputException;
import renfort.api.RendererProvider;
import renfort.api.scene.Scene;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Slot;
import renfort.engine.experiment.Draft;
import renfort.engine.experiment.Experiment;

/** Picks the renderer for a job. */
public final class Renderers {
    private Renderers() {}

    /** The renderer that a draft chooses, with its parameters. */
    public static Experiment chosen(Draft draft, Catalog catalog) {
        return Experiment.resolve(draft, catalog, Slot.RENDERER);
    }

    public static RendererProvider provider(Experiment experiment) {
        return (RendererProvider) experiment.plugin(Slot.RENDERER).provider();
    }

    /** Prints each scene after a blank line. A renderer of files or windows leaves that to the default one. */
    public static void show(
            Draft draft, Catalog catalog, RendererProvider.Screen screen, List<? extends Scene> scenes) {
        Experiment chosen = chosen(draft, catalog);
        boolean prints =
                provider(chosen).extensions().isEmpty() && !provider(chosen).opensWindow();
        try (var renderer = new RendererHandle(
                prints ? chosen : chosen(Draft.EMPTY, catalog), () -> screen, OutputStream.nullOutputStream(), "")) {
            for (Scene scene : scenes) {
                screen.out().println();
                renderer.show(scene);
            }
        }
    }

    /** The bytes of a file, from the draft's renderer if it writes that extension, else from the first that does. */
    public static byte[] file(String name, Draft draft, Catalog catalog, Consumer<RendererHandle> drawing) {
        String extension = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        List<Experiment> candidates = new ArrayList<>(List.of(chosen(draft, catalog)));
        catalog.of(Kind.RENDERER)
                .forEach(plugin -> candidates.add(chosen(Draft.parse("renderer=" + plugin.id()), catalog)));
        Map<String, Experiment> writers = new LinkedHashMap<>();
        candidates.forEach(
                each -> provider(each).extensions().forEach(known -> writers.putIfAbsent("." + known, each)));
        Experiment writer = writers.get("." + extension);
        if (writer == null) {
            throw new InputException("no renderer writes '" + name + "'; its name must end in one of: "
                    + String.join(", ", writers.keySet()));
        }
        var bytes = new ByteArrayOutputStream();
        var blind = new RendererProvider.Screen(new PrintWriter(Writer.nullWriter()), 80, 0, false, false);
        try (var renderer = new RendererHandle(writer, () -> blind, bytes, extension)) {
            drawing.accept(renderer);
        }
        return bytes.toByteArray();
    }
}
