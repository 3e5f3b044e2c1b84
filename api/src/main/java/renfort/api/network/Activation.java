package renfort.api.network;

import renfort.api.vector.BatchLearnerProvider;

/** A function of each number by itself. */
final class Activation extends Layer {
    enum Shape {
        RELU,
        TANH
    }

    private final Shape shape;

    Activation(BatchLearnerProvider.Request request, Rows in, Shape shape) {
        super(in, new Rows(request, in.width, true));
        this.shape = shape;
    }

    @Override
    void forward() {
        out.follow(in);
        for (int row = 0; row < in.count; row++) {
            if (shape == Shape.TANH) {
                KERNELS.tanh(in.values[row], out.values[row], in.width);
            } else {
                KERNELS.gate(in.values[row], in.values[row], out.values[row], in.width);
            }
        }
    }

    @Override
    void backward() {
        for (int row = 0; row < in.count; row++) {
            if (shape == Shape.TANH) {
                KERNELS.tanhGradient(out.values[row], out.gradient[row], in.gradient[row], in.width);
            } else {
                KERNELS.gate(out.values[row], out.gradient[row], in.gradient[row], in.width);
            }
        }
    }

    @Override
    void write(CProgram program) {
        String value = shape == Shape.TANH ? "renfort_tanh($in[j])" : "$in[j] <= 0 ? 0 : $in[j]";
        program.stage(program.places(), out.width, "for (j = 0; j < $places * $width; j++) $out[j] = " + value + ";");
    }
}
