package renfort.api.network;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Objects;
import renfort.api.InputException;
import renfort.api.Rng;
import renfort.api.arithmetic.Kernels;

/** A matrix of learned numbers, and the loss's gradient for each. */
public final class Weights implements Saved {
    final float[][] values;
    final float[][] gradient;
    private final int columns;

    /** All zeros. */
    Weights(int rows, int columns) {
        this.columns = columns;
        values = new float[rows][Kernels.padded(columns)];
        gradient = new float[rows][Kernels.padded(columns)];
    }

    /** What a matrix and its gradient take. */
    static double bytes(double rows, int columns) {
        return 2 * Rows.bytes(rows, Kernels.padded(columns));
    }

    static Weights gaussian(int rows, int columns, double deviation, Rng random) {
        var weights = new Weights(rows, columns);
        for (float[] row : weights.values) {
            for (int j = 0; j < columns; j++) {
                row[j] = (float) (deviation * random.nextGaussian());
            }
        }
        return weights;
    }

    public int rows() {
        return values.length;
    }

    public float get(int row, int column) {
        return values[row][Objects.checkIndex(column, columns)];
    }

    public void set(int row, int column, float value) {
        values[row][Objects.checkIndex(column, columns)] = value;
    }

    public float gradient(int row, int column) {
        return gradient[row][Objects.checkIndex(column, columns)];
    }

    public int columns() {
        return columns;
    }

    /** Writes the values with rows for columns. */
    void transposeInto(float[][] transposed) {
        int k = 0;
        for (; k + 4 <= values.length; k += 4) {
            float[] first = values[k];
            float[] second = values[k + 1];
            float[] third = values[k + 2];
            float[] fourth = values[k + 3];
            for (int j = 0; j < columns; j++) {
                float[] row = transposed[j];
                row[k] = first[j];
                row[k + 1] = second[j];
                row[k + 2] = third[j];
                row[k + 3] = fourth[j];
            }
        }
        for (; k < values.length; k++) {
            for (int j = 0; j < columns; j++) {
                transposed[j][k] = values[k][j];
            }
        }
    }

    @Override
    public void save(DataOutput out) throws IOException {
        out.writeInt(values.length);
        out.writeInt(columns);
        for (float[] row : values) {
            Bytes.write(out, row, columns);
        }
    }

    @Override
    public void restore(DataInput in) throws IOException {
        String stored = in.readInt() + " by " + in.readInt();
        String own = values.length + " by " + columns;
        if (!stored.equals(own)) {
            throw new InputException("the stored network has other layers than its learner now makes: " + stored
                    + " weights, against " + own);
        }
        for (float[] row : values) {
            Bytes.read(in, row, columns);
        }
    }
}
