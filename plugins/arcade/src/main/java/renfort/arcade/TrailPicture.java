package renfort.arcade;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import renfort.api.Rng;
import renfort.api.scene.Animation;
import renfort.api.scene.Board;
import renfort.api.scene.Cell;
import renfort.api.scene.Mark;
import renfort.api.scene.Picture;

/** What Dodge looks like: sky, clouds, mountains, hills and trees, each sliding by at its own rate, then the trail. */
record TrailPicture(int distance, double progress) {
    private static final double CELL = 36;
    private static final double WIDTH = 540;
    private static final double HEIGHT = 220;
    private static final double GROUND = 180;
    private static final double JUMP = 66;

    private interface Scenery {
        Mark at(double x, double size);
    }

    Picture of(int pose, int[] moods, int[] coins) {
        List<Mark> sky = List.of(
                Mark.box(0, 0, WIDTH, HEIGHT, 0xafd7ff),
                Mark.box(0, 90, WIDTH, HEIGHT, 0xc6ecff),
                Mark.disc(460, 42, 22, 0xffffaf));
        List<Mark> earth =
                List.of(Mark.box(0, GROUND, WIDTH, HEIGHT, 0xaf875f), Mark.box(0, GROUND, WIDTH, 8, 0x5faf5f));
        Scenery cloud = (x, size) -> Art.CLOUD.at(0, x, 25 + 40 * size, 3 + 2 * size, 0);
        Scenery mountain = (x, size) -> Mark.polygon(0x9fb4dc, x - 130, GROUND, x, 95 - 45 * size, x + 130, GROUND);
        Scenery hill = (x, size) -> Mark.disc(x, GROUND + 70 - 25 * size, 105, 0x9fd7a7);
        Scenery tree = (x, size) -> Art.TREE.at(0, x + 50 * size, GROUND - 8 * (2.5 + size), 2.5 + size, 0);
        Scenery pebble = (x, size) -> Mark.box(x, GROUND + 14 + 18 * size, 9, 4, 0x875f3f);
        List<Picture.Layer> layers = List.of(
                new Picture.Layer(1, 0, sky),
                repeated(0.9, 0.08, 190, cloud),
                repeated(1, 0.15, 150, mountain),
                repeated(1, 0.35, 130, hill),
                repeated(0.55, 0.6, 120, tree),
                new Picture.Layer(1, 0, earth),
                repeated(1, 1, 47, pebble),
                new Picture.Layer(1, 1, actors(pose, moods, coins)));
        return new Picture("", WIDTH, HEIGHT, camera(), layers, Optional.of(cells(pose, moods, coins)));
    }

    /** Three rows for a plain screen: the air, head height and the ground. */
    private static Board cells(int pose, int[] moods, int[] coins) {
        Cell[][] rows = new Cell[3][Trail.CELLS];
        for (int cell = 0; cell < Trail.CELLS; cell++) {
            rows[0][cell] = Cell.of(coins[cell] == Trail.HIGH ? "$" : " ", 0xafd7ff);
            rows[1][cell] = Cell.of(moods[cell] == Trail.FLY ? "V" : " ", 0xafd7ff);
            rows[2][cell] = Cell.of(
                    moods[cell] == Trail.WALK ? "W" : moods[cell] > Trail.FLY ? "z" : coins[cell] == 0 ? "$" : "_",
                    0x9fd7a7);
        }
        rows[pose == 0 ? 1 : pose <= Trail.MOVE_STEPS ? 0 : 2][Trail.HERE] = Cell.AGENT;
        return new Board("", Trail.CELLS, Stream.of(rows).flatMap(Stream::of).toList());
    }

    private double camera() {
        return CELL * (distance - 1 + progress);
    }

    /** Scenery at even spacing. Each piece's size comes from its number, so it looks the same in every frame. */
    private Picture.Layer repeated(double opacity, double parallax, double spacing, Scenery piece) {
        long first = (long) Math.floor(parallax * camera() / spacing) - 1;
        List<Mark> pieces = LongStream.rangeClosed(first, first + 3 + (long) (WIDTH / spacing))
                .mapToObj(number ->
                        piece.at(number * spacing, new Rng(Rng.derive((long) spacing, number)).nextDouble()))
                .toList();
        return new Picture.Layer(opacity, parallax, pieces);
    }

    private List<Mark> actors(int pose, int[] moods, int[] coins) {
        double time = 2 * (distance + progress);
        List<Mark> marks = new ArrayList<>();
        for (int cell = 0; cell < Trail.CELLS; cell++) {
            // What is on the runner's cell passes it in the middle of the step.
            double x = CELL * (distance + cell - 1);
            if (coins[cell] != Trail.NONE) {
                marks.add(Art.COIN.at(time, x, GROUND - (coins[cell] == Trail.HIGH ? 82 : 16), 2, 0));
            }
            if (moods[cell] != Trail.NONE) {
                Animation creature =
                        moods[cell] == Trail.WALK ? Art.WALKER : moods[cell] == Trail.FLY ? Art.FLYER : Art.SLEEPER;
                marks.add(creature.at(time / 2, x, GROUND - (moods[cell] == Trail.FLY ? 50 : 20), 2.5, 0));
            }
        }
        boolean aloft = pose >= 1 && pose <= Trail.MOVE_STEPS;
        double arc = aloft ? (pose - 1 + progress) / (Trail.MOVE_STEPS + 0.5) : 0;
        Animation runner = aloft ? Art.JUMP : pose > 0 ? Art.DUCK : Art.RUN;
        double y = GROUND - 24 - JUMP * Math.sqrt(4 * arc * (1 - arc));
        marks.add(runner.at(time, camera() + CELL * (Trail.HERE - 0.5), y, 3, aloft ? 0.7 * (arc - 0.5) : 0));
        return marks;
    }
}
