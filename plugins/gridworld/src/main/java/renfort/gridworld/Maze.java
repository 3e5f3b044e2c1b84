package renfort.gridworld;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import renfort.api.Rng;

/** Digs mazes by a depth-first walk. The walk reaches every room, so the goal can always be reached. */
final class Maze {
    private static final int[][] DIRECTIONS = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};

    private Maze() {}

    /** A map with rooms at odd rows and columns, the start at the top left and the goal at the bottom right. */
    static String generate(int rows, int columns, Rng random) {
        char[][] cells = new char[rows][columns];
        for (char[] row : cells) {
            Arrays.fill(row, '#');
        }
        cells[1][1] = 'S';
        Deque<int[]> path = new ArrayDeque<>();
        path.push(new int[] {1, 1});
        while (!path.isEmpty()) {
            int row = path.element()[0];
            int column = path.element()[1];
            List<int[]> open = Stream.of(DIRECTIONS)
                    .filter(way -> isUndug(cells, row + 2 * way[0], column + 2 * way[1]))
                    .toList();
            if (open.isEmpty()) {
                path.pop();
            } else {
                int[] way = open.get(random.nextInt(open.size()));
                cells[row + way[0]][column + way[1]] = '.';
                cells[row + 2 * way[0]][column + 2 * way[1]] = '.';
                path.push(new int[] {row + 2 * way[0], column + 2 * way[1]});
            }
        }
        cells[lastRoom(rows)][lastRoom(columns)] = 'G';
        return Stream.of(cells).map(String::new).collect(Collectors.joining("\n"));
    }

    private static boolean isUndug(char[][] cells, int row, int column) {
        return row > 0
                && row <= lastRoom(cells.length)
                && column > 0
                && column <= lastRoom(cells[0].length)
                && cells[row][column] == '#';
    }

    private static int lastRoom(int size) {
        return (size - 3) | 1;
    }
}
