package renfort.arcade;

import java.util.List;
import java.util.OptionalInt;
import renfort.api.Drawable;
import renfort.api.Ending;
import renfort.api.Factor;
import renfort.api.Feedback;
import renfort.api.Rng;
import renfort.api.Snapshots;
import renfort.api.Space;
import renfort.api.scene.Scene;
import renfort.api.vector.Box;
import renfort.api.vector.Senses;

/** Breakout's rules. A table sees the paddle, the ball, its heading and the last action, but not the bricks. A network sees the board. */
final class Court implements Snapshots, Drawable, Senses {
    static final int SIZE = 10;
    private static final int ALL_BRICKS = (1 << 30) - 1;
    private static final Ending MISSED = Ending.failure("missed");
    private static final List<String> ACTIONS = List.of("stay", "left", "right");

    private final double sticky;
    private final double missReward;
    // A bit for each cell of rows 1 to 3.
    private int bricks;
    private int paddle;
    private int x;
    private int y;
    private int dx;
    private int dy;
    private int last;
    private boolean striking;
    // The moment before, to be drawn and observed.
    private int bricksBefore;
    private int paddleBefore;
    private int xBefore;
    private int yBefore;

    Court(double sticky, double missReward) {
        this.sticky = sticky;
        this.missReward = missReward;
    }

    @Override
    public Space space() {
        return Space.of(
                Factor.numbered("paddle", SIZE),
                Factor.numbered("row", SIZE),
                Factor.numbered("column", SIZE),
                Factor.labelled("heading", "up-left", "up-right", "down-left", "down-right"),
                new Factor("last", 3, ACTIONS));
    }

    @Override
    public List<String> actions() {
        return ACTIONS;
    }

    @Override
    public List<Ending> endings() {
        return List.of(MISSED);
    }

    @Override
    public List<String> measures() {
        return List.of("score");
    }

    @Override
    public int reset(Rng random) {
        bricks = ALL_BRICKS;
        paddle = 4;
        dx = random.chance(0.5) ? 1 : -1;
        x = dx > 0 ? 0 : SIZE - 1;
        y = 3;
        dy = 1;
        last = 0;
        striking = false;
        remember();
        return state();
    }

    @Override
    public int step(int state, int action, Rng random, Feedback feedback) {
        remember();
        last = random.chance(sticky) ? last : action;
        paddle = Math.max(0, Math.min(SIZE - 1, paddle + (last == 1 ? -1 : last == 2 ? 1 : 0)));
        int toX = x + dx;
        int toY = y + dy;
        if (toX < 0 || toX >= SIZE) {
            toX = x;
            dx = -dx;
        }
        boolean brick = hasBrick(bricks, toY, toX);
        if (toY < 0 || (brick && !striking)) {
            if (brick) {
                bricks &= ~(1 << ((toY - 1) * SIZE + toX));
                feedback.reward(1);
                feedback.measure(0, 1);
            }
            toY = y;
            dy = -dy;
        } else if (toY == SIZE - 1) {
            bricks = bricks == 0 ? ALL_BRICKS : bricks;
            if (paddle == x || paddle == toX) {
                dx = paddle == x ? dx : -dx;
                dy = -dy;
                toY = y;
            } else {
                feedback.reward(missReward);
                feedback.end(MISSED);
            }
        }
        striking = brick;
        x = toX;
        y = toY;
        return state();
    }

    static boolean hasBrick(int bricks, int row, int column) {
        return row >= 1 && row <= 3 && (bricks & (1 << ((row - 1) * SIZE + column))) != 0;
    }

    private int state() {
        return (((paddle * SIZE + y) * SIZE + x) * 4 + (dy + 1) + (dx + 1) / 2) * 3 + last;
    }

    /** MinAtar's planes: the paddle, the ball, where the ball was, and the bricks. */
    @Override
    public Box observations() {
        return Box.board(4, SIZE, SIZE);
    }

    @Override
    public void observe(int state, float[] into) {
        into[cell(0, SIZE - 1, paddle)] = 1;
        into[cell(1, y, x)] = 1;
        into[cell(2, yBefore, xBefore)] = 1;
        for (int left = bricks; left != 0; left &= left - 1) {
            into[cell(3, 1, Integer.numberOfTrailingZeros(left))] = 1;
        }
    }

    private static int cell(int plane, int row, int column) {
        return (plane * SIZE + row) * SIZE + column;
    }

    private void remember() {
        bricksBefore = bricks;
        paddleBefore = paddle;
        xBefore = x;
        yBefore = y;
    }

    @Override
    public Runnable snapshot() {
        int[] saved = {
            bricks, paddle, x, y, dx, dy, last, striking ? 1 : 0, xBefore, yBefore, bricksBefore, paddleBefore
        };
        return () -> {
            bricks = saved[0];
            paddle = saved[1];
            x = saved[2];
            y = saved[3];
            dx = saved[4];
            dy = saved[5];
            last = saved[6];
            striking = saved[7] == 1;
            xBefore = saved[8];
            yBefore = saved[9];
            bricksBefore = saved[10];
            paddleBefore = saved[11];
        };
    }

    @Override
    public Tempo tempo() {
        return new Tempo(6, 3, OptionalInt.of(0));
    }

    @Override
    public Scene draw(int state, double progress) {
        return CourtPicture.of(
                new CourtPicture.Moment(bricksBefore, paddleBefore, xBefore, yBefore),
                new CourtPicture.Moment(bricks, paddle, x, y),
                progress);
    }
}
