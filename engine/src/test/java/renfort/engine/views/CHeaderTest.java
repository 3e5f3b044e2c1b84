package renfort.engine.views;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import renfort.api.Feedback;
import renfort.api.Rng;
import renfort.api.network.Gcc;
import renfort.api.setting.Range;
import renfort.api.vector.Action;
import renfort.api.vector.Actions;
import renfort.api.vector.Box;
import renfort.engine.fixtures.Counter;
import renfort.engine.fixtures.WithEngine;
import renfort.engine.monitor.Monitor;
import renfort.engine.results.ValueTable;
import renfort.engine.runs.Run;

class CHeaderTest extends WithEngine {
    private final List<float[]> observations = new ArrayList<>();
    private final List<float[]> legal = new ArrayList<>();
    private final List<Float> played = new ArrayList<>();

    private List<String> compiled(Run run, String main) throws Exception {
        write("policy.h", workbench().inC(run, first(run), Monitor.silent()));
        // Twice, and before anything else: it must stand alone.
        return Gcc.run(folder, "#include \"policy.h\"\n#include \"policy.h\"\n#include <stdio.h>\n" + main);
    }

    /** Notes what Renfort's own evaluation plays. */
    private final class Noted extends Counter {
        private final boolean real;
        private final float[] board = new float[2 * 4 * 4];

        Noted(boolean real) {
            this.real = real;
        }

        @Override
        public Box observations() {
            return real ? Box.of(board.length, new Range(-1, 3)) : Box.board(2, 4, 4);
        }

        @Override
        public Actions actions() {
            return real
                    ? Actions.real(new Range(-3, 0.1), new Range(5, 6))
                    : Actions.named("*/ int x;", "/* ??/", "end\\");
        }

        @Override
        public void reset(Rng random) {
            for (int i = 0; i < board.length; i++) {
                board[i] = random.nextInt(2);
            }
        }

        @Override
        public boolean isLegal(int action) {
            return action == 0 || board[action] == 1;
        }

        @Override
        public void step(Action action, Rng random, Feedback feedback) {
            observations.add(board.clone());
            legal.add(new float[] {1, board[1], board[2]});
            played.addAll(
                    real
                            ? List.of((float) action.number(0), (float) action.number(1))
                            : List.of((float) action.index()));
            feedback.reward(real ? action.number(0) * (board[5] - 0.5) : board[5 + action.index()]);
            reset(random);
        }

        @Override
        public void observe(float[] into) {
            System.arraycopy(board, 0, into, 0, board.length);
        }
    }

    @ParameterizedTest
    @CsvSource({"ppo, true", "ppo, false", "dqn, false", "pqn, false"})
    void aNetworksHeaderPicksTheSameActions(String learner, boolean real) throws Exception {
        install(Counter.provider(() -> new Noted(real)));
        Run run = train(
                "env=counter max-steps=3 gamma=0 learner.alpha=0.01 copies=4 steps=1600 learner.layers=9 learner.filters=3 learner="
                        + learner);
        Stream.of(observations, legal, played).forEach(List::clear);
        evaluate(run, 100, "");
        List<String> printed = compiled(run, """
                static const float seen[][RENFORT_OBSERVATION_SIZE] = {%s};
                static const float legal[][3] = {%s};
                int main(void) {
                    for (int at = 0; at < 300; at++) {
                        float action[RENFORT_ACTION_SIZE];
                        int allowed[] = {1, legal[at][1] > 0, legal[at][2] > 0};
                        if (%s || (allowed[1] && allowed[2])) renfort_policy(seen[at], action);
                        %s
                        for (int i = 0; i < RENFORT_ACTION_SIZE; i++) printf("%%a\\n", action[i]);
                    }
                    return 0;
                }
                """.formatted(
                        Gcc.rows(observations.stream()),
                        Gcc.rows(legal.stream()),
                        real ? 1 : 0,
                        real ? "" : "else renfort_policy_among(seen[at], allowed, action);"));
        assertThat(Set.copyOf(played)).hasSizeGreaterThan(1);
        assertThat(printed).map(Float::valueOf).isEqualTo(played);
    }

    @Test
    void aTablesHeaderPicksABestActionInEachStateThatItKnows() throws Exception {
        Run run = train("env=taxi env.mask=true steps=200000");
        ValueTable table = table(run);
        List<String> printed = compiled(run, """
                int main(void) {
                    for (int state = -2; state < 600; state++)
                        if (renfort_knows(state) || renfort_policy(state)) printf("%d %d\\n", state, renfort_policy(state));
                    return 0;
                }
                """);
        assertThat(printed).hasSize(table.size()).hasSizeGreaterThan(300);
        for (int row = 0; row < table.size(); row++) {
            String[] words = printed.get(row).split(" ", -1);
            assertThat(Integer.parseInt(words[0])).isEqualTo(table.state(row));
            assertThat(table.value(row, Integer.parseInt(words[1]))).isEqualTo(table.value(row));
        }
    }

    @Test
    void aTableThatIsNotThePolicyIsRefused() {
        assertThatThrownBy(() -> compiled(train("env=cart-pole steps=100"), ""))
                .hasMessageContaining("chooses by real numbers");
        assertThatThrownBy(() -> compiled(train("env=khepera steps=100 max-steps=10"), ""))
                .hasMessageContaining("split into units");
    }
}
