package renfort.api.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import renfort.api.Rng;
import renfort.api.setting.Range;
import renfort.api.vector.Box;
import renfort.api.vector.Choices;
import renfort.api.vector.Steps;

class ExperienceTest {
    private final FakeRequest request = FakeRequest.of(Box.of(Range.ANY), 1);

    private Steps step(float before, float reward, float after, float discount, boolean last) {
        Steps steps = request.steps();
        steps.before().numbers()[0][0] = before;
        steps.reward()[0] = reward;
        steps.after().numbers()[0][0] = after;
        steps.discount()[0] = discount;
        steps.last()[0] = last;
        return steps;
    }

    /** Each step that can be drawn: its observation, its reward, its discount, and what it leads to if that counts. */
    private static Set<List<Float>> drawn(ReplayBuffer buffer, int n) {
        Steps batch = buffer.sample(n);
        return IntStream.range(0, batch.lanes())
                .mapToObj(lane -> List.of(
                        batch.before().numbers()[lane][0],
                        batch.reward()[lane],
                        batch.discount()[lane],
                        batch.discount()[lane] == 0 ? 0 : batch.after().numbers()[lane][0]))
                .collect(Collectors.toSet());
    }

    @Test
    void joinedStepsStopAtAnEndingAtATimeLimitAtExplorationAndAtThePresent() {
        var buffer = new ReplayBuffer(request, 100, 500);
        buffer.add(step(1, 1, 2, 0.5f, false));
        buffer.add(step(2, 2, 3, 0.5f, false));
        buffer.add(step(3, 4, 4, 0.5f, true));
        buffer.add(step(10, 1, 11, 0.5f, false));
        buffer.add(step(11, 2, 12, 0, true));
        buffer.add(step(20, 1, 21, 0.5f, false));
        buffer.add(step(21, 2, 22, 0.5f, false), new boolean[] {true});
        buffer.add(step(22, 4, 23, 0.5f, false));
        assertThat(drawn(buffer, 3))
                .containsExactlyInAnyOrder(
                        List.of(1f, 3f, 0.125f, 4f),
                        List.of(2f, 4f, 0.25f, 4f),
                        List.of(3f, 4f, 0.5f, 4f),
                        List.of(10f, 2f, 0f, 0f),
                        List.of(11f, 2f, 0f, 0f),
                        List.of(20f, 1f, 0.5f, 21f),
                        List.of(21f, 4f, 0.25f, 23f),
                        List.of(22f, 4f, 0.5f, 23f));
    }

    @Test
    void aFullBufferKeepsTheLatestStepsWhole() {
        var buffer = new ReplayBuffer(request, 4, 200);
        var random = new Rng(0);
        for (int time = 0, at = 0; time < 300; time++) {
            boolean last = random.chance(0.3);
            buffer.add(step(at, time, at + 1, last && random.chance(0.5) ? 0 : 1, last));
            at += last ? 1000 : 1;
            int now = time;
            assertThat(drawn(buffer, 1))
                    .anyMatch(step -> step.get(1) == now)
                    .allMatch(step -> step.get(1) > now - 4 && (step.get(2) == 0 || step.get(3) == step.get(0) + 1));
        }
    }

    @Test
    void returnsFollowTheHandWorkedOnes() {
        var rollout = new Rollout(request, 5, 2);
        List<Steps> steps = List.of(
                step(1, 1, 2, 0.5f, false),
                step(2, 2, 3, 0.5f, true),
                step(4, 3, 5, 0, true),
                step(6, 4, 7, 0.5f, false),
                step(7, 5, 8, 0.5f, false));
        // An observation is worth ten times its number.
        assertThat(steps)
                .map(step -> rollout.add(step, new float[] {10 * step.before().numbers()[0][0]}))
                .containsExactly(false, false, false, false, true);
        float[] returns = rollout.returns((seen, byLane) -> byLane[0] = 10 * seen.numbers()[0][0], 0.25, 2);
        assertThat(returns)
                .containsExactly(
                        2 + 0.5f * (0.75f * 20 + 0.25f * 19),
                        4 + 0.5f * 30,
                        6,
                        8 + 0.5f * (0.75f * 70 + 0.25f * 50),
                        10 + 0.5f * 80);
        rollout.shuffle();
        assertThat(IntStream.range(0, rollout.minibatches())
                        .flatMap(index ->
                                IntStream.of(rollout.minibatch(index).steps().clone())))
                .hasSize(6)
                .containsOnly(0, 1, 2, 3, 4);
    }

    @Test
    void rewardsAreScaledByTheDeviationOfTheirDiscountedSums() {
        var scale = new ReturnScale(request);
        Stream.of(step(0, 2, 0, 0.5f, false), step(0, 3, 0, 0.5f, true), step(0, 6, 0, 0.5f, false))
                .forEach(scale::add);
        // The sums are 2, 4 and 6.
        assertThat(scale.deviation()).isCloseTo(Math.sqrt(8.0 / 3), within(1e-12));
    }

    @Test
    void drawsFollowTheChancesAndNeverTakeAnIllegalAction() {
        Distribution chances = Distribution.over(request.actions());
        chances.read(new float[] {0, 50, (float) StrictMath.log(3)}, new boolean[] {true, false, true});
        Choices chosen = Choices.blank(1, request.actions());
        int[] counts = new int[3];
        for (int draw = 0; draw < 10_000; draw++) {
            chances.draw(chosen, 0, request.random());
            counts[chosen.index()[0]]++;
        }
        // Four standard errors.
        assertThat(counts[0]).isCloseTo(2500, within(173));
        assertThat(counts[1]).isZero();
    }
}
