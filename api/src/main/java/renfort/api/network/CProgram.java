package renfort.api.network;

import java.util.List;
import java.util.stream.Stream;
import renfort.api.arithmetic.Tanh;

/** A network's forward pass in C99, built a layer at a time. It needs no header and no library, not even that of maths. */
final class CProgram {
    private static final String ARITHMETIC = """
            /* a * b + c, rounded once. */
            static inline float renfort_fma(float a, float b, float c) {
                double product = (double) a * b, sum = product + c, kept = sum - product;
                double lost = (product - (sum - kept)) + (c - kept);
                union { double number; unsigned long long bits; } odd;
                odd.number = sum;
                if ((odd.bits & 1) == 0 && (lost > 0 || lost < 0))
                    odd.bits = (lost > 0) == (sum > 0) ? odd.bits + 1 : odd.bits - 1;
                return (float) odd.number;
            }

            static inline float renfort_sqrt(float x) {
                double root, next = (1.0 + x) / 2;
                do {
                    root = next;
                    next = (root + x / root) / 2;
                } while (next < root);
                return (float) root;
            }

            static inline float renfort_clip(float x, float limit) {
                return x > limit ? limit : x < -limit ? -limit : x;
            }

            static inline float renfort_tanh(float any) {
                float x = renfort_clip(any, %s), s = x * x;
                float p = renfort_fma(renfort_fma(%s, s, %s), s, %s);
                float q = renfort_fma(renfort_fma(%s, s, %s), s, %s);
                return x * renfort_fma(renfort_fma(p, s, %s), s, 1) / renfort_fma(renfort_fma(q, s, %s), s, 1);
            }
            """.formatted(
                    Stream.of(Tanh.LIMIT, Tanh.P4, Tanh.P3, Tanh.P2, Tanh.Q4, Tanh.Q3, Tanh.Q2, Tanh.P1, Tanh.Q1)
                            .map(CProgram::literal)
                            .toArray());

    private final StringBuilder constants = new StringBuilder();
    private final StringBuilder stages = new StringBuilder();
    private int constantCount;
    private int stageCount;
    private String latest = "observation";
    private int places = 1;
    private int width;

    CProgram(int inputs) {
        width = inputs;
    }

    /** In hexadecimal, which every compiler reads back exactly. */
    static String literal(float number) {
        return Float.toHexString(number) + "f";
    }

    /** How many rows the latest stage has: 1, or a board's places. */
    int places() {
        return places;
    }

    /** Declares the rows of some matrices as one array, and returns its name. */
    String constant(List<Weights> matrices) {
        String name = "renfort_weights" + ++constantCount;
        constants.append("\nstatic const float ").append(name).append("[] = {");
        int written = 0;
        for (Weights matrix : matrices) {
            for (float[] row : matrix.values) {
                for (int j = 0; j < matrix.columns(); j++) {
                    constants
                            .append(written++ % 6 == 0 ? "\n    " : " ")
                            .append(literal(row[j]))
                            .append(',');
                }
            }
        }
        constants.append("\n};\n");
        return name;
    }

    /** Adds code that fills {@code $out}, of {@code $places} rows by {@code $width}, from {@code $in}, whose rows are {@code $depth} long. */
    void stage(int rows, int length, String code) {
        String name = "layer" + ++stageCount;
        String filled = code.replace("$in", latest)
                .replace("$out", name)
                .replace("$places", Integer.toString(rows))
                .replace("$width", Integer.toString(length))
                .replace("$depth", Integer.toString(width));
        stages.append(("float " + name + "[" + rows * length + "];\n" + filled).indent(4));
        latest = name;
        places = rows;
        width = length;
    }

    String text() {
        return ARITHMETIC + constants + """

                static inline void renfort_outputs(const float *observation, float *outputs) {
                    int p, j, k;
                %s    for (j = 0; j < %s; j++) outputs[j] = %s[j];
                }
                """.formatted(stages, width, latest);
    }
}
