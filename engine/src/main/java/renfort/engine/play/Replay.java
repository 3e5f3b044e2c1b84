package renfort.engine.play;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import renfort.api.Drawable;
import renfort.api.scene.Scene;
import renfort.engine.results.Evaluation;
import renfort.engine.results.ValueTable;
import renfort.engine.world.World;

/** A playthrough to be seen or played by hand, in a world of its own that closing this closes. */
public final class Replay implements AutoCloseable {
    private final World world;
    private final Playthrough playthrough;
    private final Optional<ValueTable> table;

    /** Begins the first episode. {@code table} is what the policy learned, and is empty if a person plays. */
    public Replay(World world, Playthrough playthrough, Optional<ValueTable> table) {
        this.world = world;
        this.playthrough = playthrough;
        this.table = table;
        playthrough.begin();
    }

    public Playthrough playthrough() {
        return playthrough;
    }

    public List<String> actions() {
        return world.problem().actions();
    }

    /** Whether the world draws itself. */
    public boolean hasScene() {
        return world.has(Drawable.class);
    }

    public Drawable.Tempo tempo() {
        return world.tempo();
    }

    public boolean isOver() {
        return playthrough.episode().isOver();
    }

    /** This episode so far. */
    public Evaluation score() {
        return Evaluator.of(world, playthrough.episode());
    }

    /** The world, part of the way through its last step, and under it the learned values if they are wanted. */
    public List<Scene> scenes(double progress, boolean values) {
        return Stream.concat(
                        Stream.of(playthrough.scene(progress)),
                        table.filter(learned -> values).map(playthrough::overlay).stream())
                .toList();
    }

    @Override
    public void close() {
        world.close();
    }
}
