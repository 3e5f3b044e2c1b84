package renfort.engine.checks;

import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Collections;
import java.util.List;
import renfort.api.InputException;
import renfort.api.Renderer;
import renfort.api.RendererProvider;
import renfort.api.scene.Arrow;
import renfort.api.scene.Board;
import renfort.api.scene.Cell;
import renfort.api.scene.Chart;
import renfort.api.scene.Graph;
import renfort.api.scene.Mark;
import renfort.api.scene.Picture;
import renfort.api.scene.Scene;
import renfort.api.scene.Sheet;
import renfort.engine.catalog.PluginThread;
import renfort.engine.experiment.Experiment;
import renfort.engine.files.Hash;
import renfort.engine.views.RendererHandle;
import renfort.engine.views.Renderers;

/** The rules for renderers, tried on a few scenes, awkward ones included. */
record RendererRules(Experiment experiment) {
    private static final Chart.Axis UNIT = new Chart.Axis("unit", 0, 1);
    private static final List<Scene> SCENES = List.of(
            new Board("", 1, List.of(Cell.of("", 0))),
            new Board(
                    "A policy",
                    2,
                    List.of(new Cell("S", 0xffffff, List.of(Arrow.values()), "-1.5"), Cell.of("G", 0x00af87))),
            new Board("Wider than the screen", 300, Collections.nCopies(600, Cell.of("#", 0x4e4e4e))),
            new Graph(
                    "A loop",
                    List.of(Graph.Node.of("a"), new Graph.Node("b", "+1", 0xccffcc)),
                    List.of(new Graph.Edge(0, 0, "0.5"), new Graph.Edge(0, 1, "0.5"))),
            Picture.of(
                    40,
                    20,
                    List.of(
                            Mark.disc(0, 0, 30, 0x0072b2),
                            Mark.line(0, 1, -5, 5, 90, 5),
                            new Mark.Text("Hi", 20, 10, 9, 0.5, 0))),
            new Sheet("Ragged", List.of(List.of("name", "value"), List.of("one"))),
            Chart.of("No points", UNIT, UNIT, List.of()),
            new Chart(
                    "Two curves",
                    UNIT,
                    UNIT,
                    List.of(
                            new Chart.Series("one", List.of(new Chart.Point(0, 1, 0, 1))),
                            new Chart.Series("none", List.of()))),
            Chart.of(
                    "Beyond the axes",
                    UNIT,
                    UNIT,
                    List.of(new Chart.Point(0, -9, -10, -8), new Chart.Point(1, 0.5, 0.25, 2))));

    void check(Findings findings) {
        if (Renderers.provider(experiment).opensWindow()) {
            findings.check("it draws every kind of scene, or says that there is no display", () -> {
                try {
                    draw(true);
                } catch (InputException e) {
                    Findings.require(
                            String.valueOf(e.getMessage()).contains("display"), String.valueOf(e.getMessage()));
                }
            });
        } else if (findings.check("it draws every kind of scene", () -> draw(true))) {
            findings.check(
                    "the same scenes look the same",
                    () -> draw(true).equals(draw(true)),
                    "Two drawings of the same scenes differ. Look for a static field, chance or the clock.");
            findings.check(
                    "a plain screen gets plain text",
                    () -> draw(false).matches("[\\x20-\\x7e\\s]*"),
                    "It wrote colour codes or Unicode to a screen without them. Ask screen.colour() and screen.unicode().");
        }
    }

    private String draw(boolean rich) {
        var text = new StringWriter();
        var file = new ByteArrayOutputStream();
        var screen = new RendererProvider.Screen(new PrintWriter(text), 80, rich ? 24 : 0, rich, rich);
        List<String> extensions = Renderers.provider(experiment).extensions();
        for (Scene scene : SCENES) {
            for (String extension : extensions.isEmpty() ? List.of("") : extensions) {
                PluginThread.progress();
                try (var renderer = new RendererHandle(experiment, () -> screen, file, extension)) {
                    renderer.show(scene);
                    renderer.frame(new Renderer.Frame(List.of(scene), List.of("A caption"), 0.1));
                }
            }
        }
        return text + new Hash().add(file.toByteArray()).hex();
    }
}
