package renfort.classic;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.Drawable;
import renfort.api.Ending;
import renfort.api.Environment;
import renfort.api.EnvironmentProvider;
import renfort.api.Factor;
import renfort.api.LegalActions;
import renfort.api.Problem;
import renfort.api.Row;
import renfort.api.Space;
import renfort.api.kit.Described;
import renfort.api.kit.ModelledWorld;
import renfort.api.kit.QTable;
import renfort.api.scene.Scene;
import renfort.api.setting.FrozenValues;
import renfort.api.setting.Input;
import renfort.api.setting.Parameter;
import renfort.api.setting.Settings;

/** Noughts and crosses. A board is seen from the side of whoever is to move, so a run can play either side. */
public final class TicTacToe extends Described implements EnvironmentProvider {
    private enum First {
        AGENT,
        OPPONENT,
        EITHER
    }

    private static final Parameter<Input> OPPONENT =
            Parameter.run("opponent", "random", "a run that plays its greedy policy, and at random where it has none");
    private static final Parameter<First> FIRST = Parameter.choice("first", First.EITHER, "who moves first");

    public TicTacToe() {
        super("tic-tac-toe", "Three in a row, against a random player or a frozen run", OPPONENT, FIRST);
    }

    @Override
    public Map<String, String> suggestions(Settings settings) {
        return Map.of("gamma", "1");
    }

    @Override
    public Environment create(Request request) {
        return new Game(request.get(OPPONENT), request.get(FIRST));
    }

    /** A state has a digit in base 3 for each square. */
    private static final class Game extends ModelledWorld implements LegalActions, Drawable {
        private static final Ending WIN = Ending.success("win");
        private static final Ending LOSS = Ending.failure("loss");
        private static final Ending DRAW = Ending.neutral("draw");
        private static final List<String> SQUARES = List.of("nw", "n", "ne", "w", "c", "e", "sw", "s", "se");
        private static final int[] DIGIT = {6561, 2187, 729, 243, 81, 27, 9, 3, 1};
        private static final int[][] LINES = {
            {0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}
        };
        private static final int BOARDS = 19_683;
        private static final int MINE = 1;
        private static final int THEIRS = 2;
        // By board: the same from the other side, and whether the side to move has a line.
        private static final int[] SWAPPED = IntStream.range(0, BOARDS)
                .map(board -> IntStream.range(0, 9)
                        .map(square -> (3 - mark(board, square)) % 3 * DIGIT[square])
                        .sum())
                .toArray();
        private static final BitSet LINED = IntStream.range(0, BOARDS)
                .filter(board -> Stream.of(LINES)
                        .anyMatch(line -> Arrays.stream(line).allMatch(square -> mark(board, square) == MINE)))
                .collect(BitSet::new, BitSet::set, BitSet::or);

        private final QTable opponent;
        private final double agentFirst;

        Game(Input run, First first) {
            var problem = new Problem(space(), SQUARES, this, Problem.Ties.RANDOM);
            QTable.Initial indifferent = (board, square) -> 0;
            opponent = new QTable(
                    problem, run instanceof FrozenValues frozen ? frozen.over(problem, indifferent) : indifferent);
            agentFirst = first == First.EITHER ? 0.5 : first == First.AGENT ? 1 : 0;
        }

        private static int mark(int board, int square) {
            return board / DIGIT[square] % 3;
        }

        @Override
        public Space space() {
            return new Space(SQUARES.stream()
                    .map(square -> Factor.labelled(square, ".", "x", "o"))
                    .toList());
        }

        @Override
        public Scene draw(int state, double progress) {
            return Sketches.ticTacToe(
                    IntStream.range(0, 9).map(square -> mark(state, square)).toArray());
        }

        @Override
        public Tempo tempo() {
            return new Tempo(1, 1, OptionalInt.empty());
        }

        @Override
        public List<String> actions() {
            return SQUARES;
        }

        @Override
        public List<Ending> endings() {
            return List.of(WIN, LOSS, DRAW);
        }

        @Override
        public boolean isLegal(int board, int square) {
            return mark(board, square) == 0;
        }

        @Override
        public void starts(Starts starts) {
            starts.add(agentFirst, 0);
            for (int square = 0; square < 9; square++) {
                starts.add((1 - agentFirst) * opponent.row(0).bestChance(square), THEIRS * DIGIT[square]);
            }
        }

        @Override
        public void outcomes(int board, int square, Outcomes outcomes) {
            int played = board + MINE * DIGIT[square];
            Row replies = opponent.row(SWAPPED[played]);
            if (LINED.get(played) || replies.legalCount() == 0) {
                outcomes.add(1, played, LINED.get(played) ? 1 : 0, LINED.get(played) ? WIN : DRAW);
                return;
            }
            for (int reply = 0; reply < 9; reply++) {
                if (replies.bestChance(reply) > 0) {
                    int next = played + THEIRS * DIGIT[reply];
                    boolean lost = LINED.get(SWAPPED[next]);
                    Ending ending = lost ? LOSS : replies.legalCount() == 1 ? DRAW : null;
                    outcomes.add(replies.bestChance(reply), next, lost ? -1 : 0, ending);
                }
            }
        }
    }
}
