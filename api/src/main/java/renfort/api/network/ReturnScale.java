package renfort.api.network;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import renfort.api.vector.BatchLearnerProvider;
import renfort.api.vector.Steps;

/** Follows the deviation of the discounted sum of each episode's rewards so far, so that a learner can divide rewards by it. */
public final class ReturnScale implements Saved {
    private final double[] sums;
    private long count;
    private double mean;
    private double squares;

    public ReturnScale(BatchLearnerProvider.Request request) {
        sums = new double[request.copies()];
    }

    public void add(Steps steps) {
        for (int lane = 0; lane < sums.length; lane++) {
            double sum = sums[lane] + steps.reward()[lane];
            double step = sum - mean;
            mean += step / (double) ++count;
            squares += step * (sum - mean);
            sums[lane] = steps.last()[lane] ? 0 : steps.discount()[lane] * sum;
        }
    }

    /** It is 1 until the sums have varied. */
    public double deviation() {
        return squares > 0 ? Math.sqrt(squares / (double) count) : 1;
    }

    @Override
    public void save(DataOutput out) throws IOException {
        out.writeLong(count);
        out.writeDouble(mean);
        out.writeDouble(squares);
        for (double sum : sums) {
            out.writeDouble(sum);
        }
    }

    @Override
    public void restore(DataInput in) throws IOException {
        count = in.readLong();
        mean = in.readDouble();
        squares = in.readDouble();
        for (int lane = 0; lane < sums.length; lane++) {
            sums[lane] = in.readDouble();
        }
    }
}
