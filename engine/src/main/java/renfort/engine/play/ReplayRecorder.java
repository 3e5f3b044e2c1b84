package renfort.engine.play;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import renfort.api.Renderer;
import renfort.api.scene.Scene;
import renfort.engine.monitor.Interruption;
import renfort.engine.tabular.TabularPlaythrough;
import renfort.engine.views.OpenRenderer;

/**
 * Films a frozen policy's play.
 *
 * @param speed times the world's own tempo
 * @param extras what each frame shows under the world
 */
public record ReplayRecorder(
        int mostFrames,
        long episodes,
        double speed,
        Function<TabularPlaythrough, List<Scene>> extras,
        Function<TabularPlaythrough, List<String>> caption) {
    /** Returns how many frames it drew. */
    public int shoot(TabularPlaythrough match, OpenRenderer stage, Interruption interruption) {
        int perStep = match.tempo().framesPerStep();
        double seconds = match.tempo().stepsPerFrame() / match.tempo().stepsPerSecond() / perStep / speed;
        int part = perStep;
        for (int frames = 1; ; frames++) {
            interruption.check();
            List<Scene> scenes = new ArrayList<>(List.of(match.scene((double) part / perStep)));
            scenes.addAll(extras.apply(match));
            boolean ended = match.isOver() && part == perStep;
            stage.frame(new Renderer.Frame(scenes, caption.apply(match), ended ? 1 : seconds));
            if (frames == mostFrames || (ended && match.episodeNumber() == episodes)) {
                return frames;
            } else if (ended) {
                match.begin();
            } else if (part++ == perStep) {
                match.playGreedy();
                part = 1;
            }
        }
    }
}
