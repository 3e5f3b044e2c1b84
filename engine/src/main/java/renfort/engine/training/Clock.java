package renfort.engine.training;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import renfort.api.Rate;
import renfort.api.Space;
import renfort.api.kit.StateTable;
import renfort.api.setting.Schedule;

/** Counts a seed's steps and episodes, and keeps its schedules in time with them. */
public final class Clock {
    private final List<ScheduledRate> rates = new ArrayList<>();
    private ScheduledRate[] perStep = {};
    private ScheduledRate[] perEpisode = {};
    private long steps;
    private long episodes;
    private boolean watched;

    /** Keeps a schedule in time. A state has {@code width} visit counts. */
    public ScheduledRate follow(Schedule schedule, Space space, int width) {
        return follow(new ScheduledRate(
                schedule, schedule.per() == Schedule.Per.VISIT ? new StateTable(space, width) : null));
    }

    /** Keeps in time a schedule that does not count visits. */
    public ScheduledRate follow(Schedule schedule) {
        return follow(new ScheduledRate(schedule, null));
    }

    private ScheduledRate follow(ScheduledRate rate) {
        rates.add(rate);
        perStep = changing(Schedule.Per.STEP);
        perEpisode = changing(Schedule.Per.EPISODE);
        return rate;
    }

    public long steps() {
        return steps;
    }

    public long episodes() {
        return episodes;
    }

    /** If not, the clock need only be set when somebody may read it. */
    public boolean ticksAtEachStep() {
        return perStep.length > 0 || watched;
    }

    /** The count of steps, kept right from now on. */
    public LongSupplier watchSteps() {
        watched = true;
        return this::steps;
    }

    public void setSteps(long count) {
        steps = count;
        // One such schedule is usual, and a loop here would slow the whole training loop.
        if (perStep.length == 1) {
            perStep[0].moveTo(count);
        } else {
            move(perStep, count);
        }
    }

    public void countEpisode() {
        move(perEpisode, ++episodes);
    }

    public void save(DataOutput out) throws IOException {
        out.writeLong(steps);
        out.writeLong(episodes);
        for (ScheduledRate rate : rates) {
            if (rate.visits != null) {
                rate.visits.save(out);
            }
        }
    }

    public void restore(DataInput in) throws IOException {
        steps = in.readLong();
        episodes = in.readLong();
        for (ScheduledRate rate : rates) {
            if (rate.visits != null) {
                rate.visits.restore(in);
            }
        }
        move(perStep, steps);
        move(perEpisode, episodes);
    }

    private ScheduledRate[] changing(Schedule.Per per) {
        return rates.stream()
                .filter(rate -> rate.schedule.per() == per && !(rate.schedule.shape() instanceof Schedule.Constant))
                .toArray(ScheduledRate[]::new);
    }

    private static void move(ScheduledRate[] rates, long count) {
        for (ScheduledRate rate : rates) {
            rate.moveTo(count);
        }
    }

    /** The value that a schedule gave for a pair since it was read; null unless there was just one. */
    @FunctionalInterface
    public interface Reading {
        @Nullable
        Double used(int state, int action);
    }

    /** One class for every schedule, so that the compiler can inline it wherever plugins call it. */
    public static final class ScheduledRate implements Rate {
        private final Schedule schedule;
        private final @Nullable StateTable visits;
        private double value;

        private ScheduledRate(Schedule schedule, @Nullable StateTable visits) {
            this.schedule = schedule;
            this.visits = visits;
            value = schedule.at(0);
        }

        private void moveTo(long count) {
            value = schedule.at(count);
        }

        /** Notes where the schedule stands, to tell later what it gave for these states. */
        public Reading reading(Set<Integer> states, int actions) {
            double now = value;
            StateTable counts = visits;
            if (counts == null) {
                return (state, action) -> now;
            }
            Map<Integer, double[]> before = new HashMap<>();
            states.forEach(state -> before.put(
                    state,
                    IntStream.range(0, actions)
                            .mapToDouble(action -> counts.get(state, action))
                            .toArray()));
            return (state, action) -> {
                double count = before.getOrDefault(state, new double[actions])[action];
                return counts.get(state, action) == count + 1 ? schedule.at((long) count) : null;
            };
        }

        /** The value of a schedule that does not count visits. */
        public double now() {
            return value;
        }

        @Override
        public double next(int state, int action) {
            return visits == null ? value : schedule.at((long) visits.add(state, action, 1));
        }

        @Override
        public double peek(int state) {
            return visits == null ? value : schedule.at((long) visits.get(state, 0));
        }
    }
}
