package renfort.api.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import renfort.api.InputException;
import renfort.api.Rng;
import renfort.api.setting.Range;
import renfort.api.setting.Type;
import renfort.api.vector.Box;
import renfort.api.vector.Observations;

class NetworkTest {
    private static final int LANES = 7;
    private static final int OUTPUTS = 3;
    private static final Box NUMBERS = Box.of(5, new Range(-3, 5));
    private static final Box BOARD = Box.board(2, 5, 6);

    /** @param binary whether its observations are all 0 or 1, so that a convolution shares its work */
    record Case(String name, Box box, boolean binary, UnaryOperator<NetworkBuilder> layers) {
        Network network() {
            Network network = layers.apply(Network.on(FakeRequest.of(box, 1))).outputs(OUTPUTS, 1);
            // Or biases of 0 and gains of 1 would hide some faults.
            var random = new Rng(5);
            forEachWeight(
                    network,
                    (own, row, column) ->
                            own.set(row, column, own.get(row, column) + (float) (0.2 * random.nextGaussian())));
            network.study(batch(9));
            return network;
        }

        Observations batch(long seed) {
            Observations seen = FakeRequest.of(box, LANES).steps().before();
            var random = new Rng(seed);
            for (float[] lane : seen.numbers()) {
                for (int i = 0; i < lane.length; i++) {
                    lane[i] = binary ? (random.chance(0.08) ? 1 : 0) : (float) random.nextGaussian();
                }
            }
            return seen;
        }

        @Override
        public String toString() {
            return name;
        }
    }

    interface WeightVisitor {
        void visit(Weights weights, int row, int column);
    }

    private static void forEachWeight(Network network, WeightVisitor visitor) {
        for (Weights own : network.weights()) {
            for (int i = 0; i < own.rows() * own.columns(); i++) {
                visitor.visit(own, i / own.columns(), i % own.columns());
            }
        }
    }

    static Stream<Case> cases() {
        return Stream.of(
                new Case("linear", NUMBERS, false, network -> network),
                new Case(
                        "tanh",
                        NUMBERS,
                        false,
                        network ->
                                network.normalised().dense(17).tanh().dense(4).tanh()),
                new Case("relu", NUMBERS, false, network -> network.dense(9).relu()),
                new Case(
                        "layer norm",
                        NUMBERS,
                        false,
                        network -> network.dense(11).layerNorm().tanh().layerNorm()),
                new Case(
                        "convolution",
                        BOARD,
                        false,
                        network -> network.convolution(3).tanh().dense(5)),
                new Case(
                        "shared convolution",
                        BOARD,
                        true,
                        network -> network.convolution(6).layerNorm().tanh().dense(5)),
                new Case(
                        "sparse convolution",
                        BOARD,
                        true,
                        network ->
                                network.convolution(6).relu().layerNorm().relu().dense(70)),
                new Case(
                        "two convolutions",
                        BOARD,
                        true,
                        network -> network.convolution(3).tanh().convolution(2).tanh()),
                new Case(
                        "many planes",
                        Box.board(8, 3, 4),
                        true,
                        network -> network.convolution(2).tanh()));
    }

    private static double weight(int lane, int output) {
        return StrictMath.sin(1 + 3 * lane + output);
    }

    private static double loss(Network network, Observations seen) {
        float[][] outputs = network.forward(seen);
        return IntStream.range(0, LANES * OUTPUTS)
                .mapToDouble(i -> weight(i / OUTPUTS, i % OUTPUTS) * outputs[i / OUTPUTS][i % OUTPUTS])
                .sum();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void everyGradientAgreesWithFiniteDifferences(Case tried) {
        Network network = tried.network();
        Observations seen = tried.batch(1);
        // A first pass on another batch must leave nothing behind.
        for (Observations batch : List.of(tried.batch(2), seen)) {
            network.forward(batch);
            IntStream.range(0, LANES * OUTPUTS)
                    .forEach(i ->
                            network.gradient()[i / OUTPUTS][i % OUTPUTS] = (float) weight(i / OUTPUTS, i % OUTPUTS));
            network.backward();
        }
        float step = 1f / 1024;
        forEachWeight(network, (own, row, column) -> {
            float value = own.get(row, column);
            own.set(row, column, value + step);
            double above = loss(network, seen);
            own.set(row, column, value - step);
            double slope = (above - loss(network, seen)) / (2 * step);
            own.set(row, column, value);
            // The loss is rounded to about 1e-6, and so the slope to 1e-3.
            assertThat((double) own.gradient(row, column)).isCloseTo(slope, within(2e-3 * (1 + Math.abs(slope))));
        });
    }

    /** One lane that is not all 0 and 1 stops the sharing for the whole batch, and even that must not show. */
    @ParameterizedTest
    @MethodSource("cases")
    void aLanesOutputsDoNotDependOnItsBatch(Case tried) {
        Network network = tried.network();
        Observations seen = tried.batch(1);
        List<float[]> together = outputs(network, seen);
        for (int lane = 0; lane < LANES; lane++) {
            var alone = new Observations(new float[][] {seen.numbers()[lane]}, new boolean[1][], seen.ties());
            assertThat(outputs(network, alone).get(0)).containsExactly(together.get(lane));
        }
        seen.numbers()[0][0] = 0.5f;
        assertThat(outputs(network, seen).subList(1, LANES)).containsExactlyElementsOf(together.subList(1, LANES));
    }

    private static List<float[]> outputs(Network network, Observations seen) {
        return Stream.of(network.forward(seen))
                .limit(seen.lanes())
                .map(row -> Arrays.copyOf(row, OUTPUTS))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void itsCGivesTheSameBits(Case tried, @TempDir Path folder) throws Exception {
        Network network = tried.network();
        Observations seen = tried.batch(1);
        String program = "#include <stdio.h>\n" + network.inC()
                + """
                static const float seen[][%d] = {%s};
                int main(void) {
                    float outputs[3];
                    for (int lane = 0; lane < %d; lane++) {
                        renfort_outputs(seen[lane], outputs);
                        for (int i = 0; i < 3; i++) printf("%%a\\n", outputs[i]);
                    }
                    return 0;
                }
                """.formatted(tried.box.size(), Gcc.rows(Stream.of(seen.numbers())), LANES);
        List<Float> expected = outputs(network, seen).stream()
                .flatMap(row -> Stream.of(row[0], row[1], row[2]))
                .toList();
        assertThat(Gcc.run(folder, program, "-O2", "-march=native", "-ffp-contract=fast"))
                .map(Float::valueOf)
                .isEqualTo(expected);
    }

    @Test
    void observationsAreNormalisedByTheirBoundsThenByWhatWasSeenAndFlagsAreLeftAlone() {
        FakeRequest request = FakeRequest.of(Box.of(new Range(10, 30), Range.UNIT), 2);
        Network network = Network.on(request).normalised().outputs(2, 0);
        network.weights().get(0).set(0, 0, 1);
        network.weights().get(0).set(1, 1, 1);
        Observations seen = request.steps().before();
        seen.numbers()[0] = new float[] {25, 1};
        seen.numbers()[1] = new float[] {27, 0};
        assertThat(network.forward(seen)[0]).startsWith(0.5f, 1);
        IntStream.range(0, 100_000).forEach(again -> network.study(seen));
        assertThat(network.forward(seen)[0][0]).isCloseTo(-1, within(1e-3f));
        assertThat(network.forward(seen)[0][1]).isEqualTo(1);
        seen.numbers()[0][0] = 1e6f;
        assertThat(network.forward(seen)[0][0]).isEqualTo(10);
    }

    @Test
    void aRowThatTheKernelsWouldOverrunIsRefused() {
        Case tried = cases().findFirst().orElseThrow();
        Network network = tried.network();
        network.forward(tried.batch(1))[0] = new float[OUTPUTS];
        assertThatThrownBy(() -> network.forward(tried.batch(1))).hasMessageContaining("was replaced");
    }

    @Test
    void widthsAreReadAsPeopleTypeThem() {
        Type<List<Integer>> type = Widths.parameter("layers", "1", "").type();
        assertThat(Stream.of("64x32", "64X32", " 64 × 32 ").map(type::parse)).containsOnly(List.of(64, 32));
        assertThat(type.parse("None")).isEmpty();
        assertThat(type.format(List.of(64, 32))).isEqualTo("64x32");
        for (String wrong : List.of("", "64x", "64,64", "-1", "0", "1x".repeat(40) + "1")) {
            assertThatThrownBy(() -> type.parse(wrong)).as(wrong).isInstanceOf(InputException.class);
        }
    }

    @Test
    void aNetworkOfOtherLayersIsNotRestored() throws IOException {
        var bytes = new ByteArrayOutputStream();
        Network.on(FakeRequest.of(NUMBERS, 1)).dense(4).outputs(1, 1).save(new DataOutputStream(bytes));
        assertThatThrownBy(() -> Network.on(FakeRequest.of(NUMBERS, 1))
                        .dense(3)
                        .outputs(1, 1)
                        .restore(new DataInputStream(new ByteArrayInputStream(bytes.toByteArray()))))
                .hasMessageContaining("5 by 4 weights, against 5 by 3");
    }
}
