package renfort.engine.play;

import java.util.List;
import java.util.function.Function;
import renfort.api.Drawable;
import renfort.api.Renderer;
import renfort.engine.monitor.Interruption;
import renfort.engine.views.RendererHandle;

/**
 * Draws a frozen policy's play, frame by frame.
 *
 * @param speed times the world's own tempo
 * @param perception whether what the agent perceives is shown under the world
 * @param values whether the learned values are shown under the world
 */
public record ReplayRecorder(
        int mostFrames,
        long episodes,
        double speed,
        boolean perception,
        boolean values,
        Function<Replay, List<String>> caption) {
    /** Returns how many frames it drew. */
    public int record(Replay replay, RendererHandle renderer, Interruption interruption) {
        Playthrough playthrough = replay.playthrough();
        Drawable.Tempo tempo = replay.tempo();
        int perStep = tempo.framesPerStep();
        double seconds = tempo.stepsPerFrame() / tempo.stepsPerSecond() / perStep / speed;
        int part = perStep;
        for (int frames = 1; ; frames++) {
            interruption.check();
            boolean ended = replay.isOver() && part == perStep;
            renderer.frame(new Renderer.Frame(
                    replay.scenes((double) part / perStep, perception, values),
                    caption.apply(replay),
                    ended ? 1 : seconds));
            if (frames == mostFrames || (ended && playthrough.episodeNumber() == episodes)) {
                return frames;
            } else if (ended) {
                playthrough.begin();
            } else if (part++ == perStep) {
                playthrough.playGreedy();
                part = 1;
            }
        }
    }
}
