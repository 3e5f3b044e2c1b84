package renfort.engine.training;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import renfort.api.Ending;
import renfort.engine.play.EpisodeTotals;
import renfort.engine.results.CurveColumns;
import renfort.engine.results.Grade;
import renfort.engine.results.NumberTable;

/** A learning curve in constant memory: one episode a bin at first, merged pairwise whenever the bins run out. */
public final class CurveRecorder {
    private static final int MOST_BINS = 2000;
    private static final int LATE_EPISODES = 100;

    private final List<String> measures;
    private final int worldMeasures;
    private final @Nullable DoubleSupplier error;
    // Sums over each bin's episodes.
    private final double[] returns = new double[MOST_BINS];
    private final double[] lengths = new double[MOST_BINS];
    private final double[][] measured;
    private final List<String> endings = new ArrayList<>();
    private final List<double[]> endingCounts = new ArrayList<>();
    // Read at each bin's end.
    private final double[] lastStep = new double[MOST_BINS];
    private final double[] errors = new double[MOST_BINS];
    private final double[] late = new double[LATE_EPISODES];
    private long width = 1;
    private int bin;
    private long inBin;
    private int lateIndex;
    // Most episodes end as the one before did.
    private @Nullable Ending lastEnding;
    private double[] lastCounts = {};

    /** @param others more measures after the world's, which {@link #measure} gives */
    public CurveRecorder(List<String> ofWorld, List<String> others, @Nullable DoubleSupplier error) {
        measures = Stream.concat(ofWorld.stream(), others.stream()).toList();
        worldMeasures = ofWorld.size();
        this.error = error;
        measured = new double[measures.size()][MOST_BINS];
    }

    /** Gives a measure of the episode that is added next. */
    public void measure(int index, double value) {
        measured[index][bin] += value;
    }

    /** Gives a measure one value in all the episodes so far. */
    public void fill(int index, double value) {
        Arrays.fill(measured[index], 0, bin, value * (double) width);
        measured[index][bin] = value * (double) inBin;
    }

    public void add(EpisodeTotals episode, long steps) {
        returns[bin] += episode.total();
        lengths[bin] += (double) episode.length();
        for (int i = 0; i < worldMeasures; i++) {
            measured[i][bin] += episode.measured(i);
        }
        if (lastCounts.length == 0 || !Objects.equals(episode.ending(), lastEnding)) {
            lastEnding = episode.ending();
            lastCounts = counts(episode.endingName());
        }
        lastCounts[bin]++;
        lastStep[bin] = (double) steps;
        late[lateIndex] = episode.total();
        lateIndex = lateIndex + 1 == LATE_EPISODES ? 0 : lateIndex + 1;
        if (++inBin == width) {
            closeBin();
        }
    }

    @Nullable
    public Double meanReturn() {
        return episodes() == 0 ? null : Arrays.stream(returns).sum() / (double) episodes();
    }

    @Nullable
    public Double lateReturn() {
        return episodes() == 0 ? null : Arrays.stream(late).sum() / (double) Math.min(episodes(), LATE_EPISODES);
    }

    /** Takes each stored error that differs from its own only by a solver's rounding. */
    public void adoptErrors(double[] stored) {
        double rounding = Grade.EXACT * Arrays.stream(stored).max().orElse(0);
        for (int i = 0; i < Math.min(bin, stored.length); i++) {
            errors[i] = Math.abs(errors[i] - stored[i]) <= rounding ? stored[i] : errors[i];
        }
    }

    public boolean sawEnding(String name) {
        return endings.contains(name);
    }

    public NumberTable table() {
        List<String> columns = new ArrayList<>(
                List.of(CurveColumns.EPISODE, CurveColumns.STEP, CurveColumns.RETURN, CurveColumns.LENGTH));
        columns.addAll(measures);
        endings.forEach(ending -> columns.add(CurveColumns.ENDING + ending));
        if (error != null) {
            columns.add(CurveColumns.ERROR);
        }
        List<double[]> summed = summed();
        List<double[]> rows = new ArrayList<>();
        for (int i = 0; i < bin + (inBin > 0 ? 1 : 0); i++) {
            long size = i < bin ? width : inBin;
            double[] row = new double[columns.size()];
            row[0] = (double) (i * width + size);
            row[1] = lastStep[i];
            for (int column = 0; column < summed.size(); column++) {
                row[2 + column] = summed.get(column)[i] / (double) size;
            }
            if (error != null) {
                row[row.length - 1] = i < bin ? errors[i] : error.getAsDouble();
            }
            rows.add(row);
        }
        return new NumberTable(columns, rows);
    }

    public void save(DataOutput out) throws IOException {
        out.writeLong(width);
        out.writeInt(bin);
        out.writeLong(inBin);
        out.writeInt(endings.size());
        for (String ending : endings) {
            out.writeUTF(ending);
        }
        for (double[] column : stored()) {
            for (int i = 0; i <= bin; i++) {
                out.writeDouble(column[i]);
            }
        }
        for (double value : late) {
            out.writeDouble(value);
        }
    }

    public void restore(DataInput in) throws IOException {
        width = in.readLong();
        bin = in.readInt();
        inBin = in.readLong();
        for (int count = in.readInt(); count > 0; count--) {
            counts(in.readUTF());
        }
        for (double[] column : stored()) {
            for (int i = 0; i <= bin; i++) {
                column[i] = in.readDouble();
            }
        }
        for (int i = 0; i < LATE_EPISODES; i++) {
            late[i] = in.readDouble();
        }
        lateIndex = (int) (episodes() % LATE_EPISODES);
    }

    private long episodes() {
        return bin * width + inBin;
    }

    private double[] counts(String ending) {
        int index = endings.indexOf(ending);
        if (index < 0) {
            index = endings.size();
            endings.add(ending);
            endingCounts.add(new double[MOST_BINS]);
        }
        return endingCounts.get(index);
    }

    private void closeBin() {
        errors[bin] = error == null ? 0 : error.getAsDouble();
        inBin = 0;
        if (++bin == MOST_BINS) {
            mergeBins();
        }
    }

    private void mergeBins() {
        bin /= 2;
        width *= 2;
        for (double[] column : summed()) {
            Arrays.setAll(column, i -> i < bin ? column[2 * i] + column[2 * i + 1] : 0);
        }
        for (double[] column : List.of(lastStep, errors)) {
            Arrays.setAll(column, i -> i < bin ? column[2 * i + 1] : 0);
        }
    }

    private List<double[]> summed() {
        return Stream.of(Stream.of(returns, lengths), Stream.of(measured), endingCounts.stream())
                .flatMap(columns -> columns)
                .toList();
    }

    private List<double[]> stored() {
        return Stream.concat(summed().stream(), Stream.of(lastStep, errors)).toList();
    }
}
