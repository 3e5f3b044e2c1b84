package renfort.api.network;

import java.util.List;
import renfort.api.arithmetic.Kernels;

/** One stage of a network. It is made for the rows that it reads, and owns those that it writes. */
abstract class Layer {
    static final Kernels KERNELS = Kernels.best();

    final Rows in;
    final Rows out;

    Layer(Rows in, Rows out) {
        this.in = in;
        this.out = out;
    }

    abstract void forward();

    /** From the gradient of {@link #out}, sets that of its weights, and that of {@link #in} if it is needed. */
    abstract void backward();

    List<Weights> weights() {
        return List.of();
    }

    /** Adds the C that does what {@link #forward} does, to the bit. */
    abstract void write(CProgram program);
}
