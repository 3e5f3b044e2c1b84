package renfort.neural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.api.network.FakeRequest;
import renfort.api.vector.BatchLearnerProvider;

/** The expected values are what {@code pytorch/updates.py} printed under PyTorch. */
class AgainstPyTorchTest {
    /** Floats against doubles, after a few steps that move each weight by 0.02 or more. */
    private static final double CLOSE = 2e-5;

    private static List<double[]> expected(String name) throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/pytorch/updates.csv")).stream()
                .filter(line -> line.startsWith(name + ","))
                .map(line -> Stream.of(line.split(",", -1))
                        .skip(1)
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toList();
    }

    private static double[] outcome(BatchLearnerProvider provider, FakeRequest request, int length) {
        var lesson = new Lesson(provider, request);
        lesson.teach(length);
        return DoubleStream.concat(
                        request.figures.stream().mapToDouble(Double::doubleValue),
                        IntStream.range(0, lesson.size()).mapToDouble(lesson::get))
                .toArray();
    }

    @Test
    void pqnOnABoard() throws IOException {
        var request = new FakeRequest(
                Lesson.BOARD, Lesson.NAMED, 2, 0, "filters=3 layers=5 alpha=0.02 rollout=4 epochs=3 max-gradient=0.5");
        assertThat(outcome(new Pqn(), request, 4))
                .containsExactly(expected("pqn").get(0), within(CLOSE));
    }

    @ParameterizedTest
    @ValueSource(strings = {"named", "real"})
    void ppo(String actions) throws IOException {
        var request = new FakeRequest(
                Lesson.NUMBERS,
                actions.equals("real") ? Lesson.REAL : Lesson.NAMED,
                2,
                0,
                "layers=5 alpha=0.1 rollout=4 epochs=3 normalise=false");
        assertThat(outcome(new Ppo(), request, 4))
                .containsExactly(expected("ppo-" + actions).get(0), within(CLOSE));
    }

    /** It draws its two steps at random. Every seed must give one of the six possible results, and all must come up. */
    @Test
    void dqn() throws IOException {
        List<double[]> possible = expected("dqn");
        Set<Integer> met = new TreeSet<>();
        for (int seed = 0; seed < 200; seed++) {
            var request = new FakeRequest(
                    Lesson.NUMBERS,
                    Lesson.NAMED,
                    1,
                    seed,
                    "layers=5 alpha=0.3 epsilon=0 n=2 minibatch=1 warm-up=1 update-every=1 max-gradient=0.5");
            double[] found = outcome(new Dqn(), request, 3);
            Function<Integer, Double> distance = row -> IntStream.range(0, found.length)
                    .mapToDouble(i -> Math.abs(found[i] - possible.get(row)[i]))
                    .sum();
            int nearest = IntStream.range(0, possible.size())
                    .boxed()
                    .min(Comparator.comparing(distance))
                    .orElseThrow();
            assertThat(found).containsExactly(possible.get(nearest), within(CLOSE));
            met.add(nearest);
        }
        assertThat(met).hasSize(6);
    }
}
