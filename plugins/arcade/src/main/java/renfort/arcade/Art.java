package renfort.arcade;

import java.util.List;
import renfort.api.scene.Animation;
import renfort.api.scene.SpriteSheet;

/** The games' one sheet of sprites, 16 pixels square. It is read only when something is drawn. */
final class Art {
    private static final SpriteSheet SHEET = SpriteSheet.read(Art.class.getResourceAsStream("sprites.png"), 16);

    static final Animation RUN = frames(0, 1, 2, 1);
    static final Animation JUMP = frames(3);
    static final Animation DUCK = frames(4);
    static final Animation WALKER = frames(5, 6);
    static final Animation FLYER = frames(7, 8);
    static final Animation SLEEPER = frames(9, 10);
    static final Animation COIN = frames(11, 12, 13, 12);
    static final Animation CLOUD = frames(14);
    static final Animation TREE = frames(15);
    static final Animation BALL = frames(16);
    static final Animation PADDLE = frames(17);
    static final Animation BRICKS = frames(18, 19, 20);
    static final Animation BURST = frames(21, 22, 23);

    private Art() {}

    private static Animation frames(Integer... frames) {
        return new Animation(SHEET, List.of(frames));
    }
}
