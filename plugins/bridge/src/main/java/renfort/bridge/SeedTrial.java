package renfort.bridge;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import renfort.api.Rng;
import renfort.api.setting.Range;
import renfort.api.vector.Action;
import renfort.api.vector.Actions;

/** Plays a program at random, several times, to see whether its seed decides its episodes. */
final class SeedTrial {
    private static final int MOST_STEPS = 300;
    private static final int LONGEST_EPISODE = 100;
    private static final Duration LONGEST_PLAY = Duration.ofMillis(500);
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private final Description description;
    // A slow world's first play is cut short, and the others follow suit.
    private int steps = -1;

    private SeedTrial(Description description) {
        this.description = description;
    }

    /** @param apart whether the last play is in a new process, since a program may draw something as it starts */
    static boolean passes(Setup setup, boolean apart, boolean mayReadClock) {
        Duration patience = Collections.min(List.of(PATIENCE, Child.usualPatience()));
        var trial = new SeedTrial(setup.description);
        var copies = new Copies(setup, patience);
        try (Copy one = copies.add(1)) {
            List<Integer> first = trial.play(one, 1);
            trial.play(one, 2);
            if (mayReadClock) {
                // After srand(time(NULL)), every play within a second is the same.
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1020 - System.currentTimeMillis() % 1000));
            }
            if (apart) {
                setup.program.dismissResting();
            }
            try (Copy other = (apart ? new Copies(setup, patience) : copies).add(1)) {
                return trial.play(one, 1).equals(first) && trial.play(other, 1).equals(first);
            }
        }
    }

    private List<Integer> play(Copy copy, long seed) {
        var seeds = new Rng(seed);
        var choices = new Rng(0);
        List<Integer> met = new ArrayList<>();
        copy.reset(seeds);
        long end = System.nanoTime() + LONGEST_PLAY.toNanos();
        int length = 0;
        while (steps < 0 ? met.size() < MOST_STEPS && System.nanoTime() - end < 0 : met.size() < steps) {
            met.add(copy.outcome.summary());
            int[] legal = IntStream.range(0, description.actions().size())
                    .filter(copy.outcome::isLegal)
                    .toArray();
            if (copy.outcome.isOver() || legal.length == 0 || length++ == LONGEST_EPISODE) {
                copy.reset(seeds);
                length = 0;
            } else {
                copy.play(new RandomAction(description.actions(), legal[choices.nextInt(legal.length)], choices));
            }
        }
        steps = met.size();
        return met;
    }

    private record RandomAction(Actions actions, int index, Rng random) implements Action {
        @Override
        public double number(int at) {
            Range range = ((Actions.Real) actions).box().range(at);
            return range.min() + random.nextDouble() * (range.max() - range.min());
        }
    }
}
