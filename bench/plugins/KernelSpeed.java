package bench;

import java.util.Arrays;
import java.util.Locale;
import renfort.api.arithmetic.Kernels;
import renfort.api.arithmetic.PlainKernels;

/** Prints the GFLOP/s of the two products of matrices. Arguments: "vector" or "plain", a batch's size and a layer's width. */
public final class KernelSpeed {
    private KernelSpeed() {}

    public static void main(String[] arguments) {
        Kernels kernels = arguments[0].equals("plain") ? new PlainKernels() : Kernels.best();
        int batch = Integer.parseInt(arguments[1]);
        int width = Integer.parseInt(arguments[2]);
        float[][] in = filled(batch, width);
        float[][] weights = filled(width, width);
        float[][] out = filled(batch, width);
        float[][] gradient = filled(width, width);
        double operations = 2.0 * batch * width * width;
        System.out.printf(
                Locale.ROOT,
                "forward %f gradient %f%n",
                operations * perNanosecond(() -> kernels.multiply(in, weights, weights[0], out, 0, batch, width)),
                operations * perNanosecond(() -> kernels.multiplyTransposed(in, out, gradient, 0, batch, width)));
    }

    private static float[][] filled(int rows, int width) {
        float[][] matrix = new float[rows][Kernels.padded(width)];
        Arrays.stream(matrix).forEach(row -> Arrays.fill(row, 0.5f));
        return matrix;
    }

    /** The last of three seconds, since the first go to compiling. */
    private static double perNanosecond(Runnable work) {
        double rate = 0;
        for (int second = 0; second < 3; second++) {
            long began = System.nanoTime();
            long calls = 0;
            for (; System.nanoTime() - began < 1_000_000_000; calls++) {
                work.run();
            }
            rate = (double) calls / (double) (System.nanoTime() - began);
        }
        return rate;
    }
}
