package renfort.api.scene;

import java.util.List;

/** Frames of a sheet shown in turn, for ever. */
public record Animation(SpriteSheet sheet, List<Integer> frames) {
    /** The sprite at a time, counted in frames. */
    public Mark at(double time, double x, double y, double scale, double angle) {
        return new Mark.Sprite(
                sheet, frames.get(Math.floorMod((long) Math.floor(time), frames.size())), x, y, scale, angle);
    }
}
