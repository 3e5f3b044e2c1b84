package renfort.api.network;

import java.util.stream.Stream;

/**
 * Where a batch of boards keeps its cells. Each row between two layers is a place of a board, and places that look the same share one.
 */
final class Places {
    final int rows;
    final int columns;

    Place[] all = {};

    int lanes;

    Places(int rows, int columns) {
        this.rows = rows;
        this.columns = columns;
    }

    int count() {
        return rows * columns;
    }

    /** Makes every place empty, with room for a batch. */
    void clear(int batch) {
        lanes = batch;
        if (all.length == 0 || all[0].rows.length < batch) {
            all = Stream.generate(() -> new Place(batch)).limit(count()).toArray(Place[]::new);
        }
        for (Place place : all) {
            place.count = 0;
        }
    }

    /** The place at the top left of the 3×3 patch that one of these comes from, on the board before. */
    int corner(int place) {
        return place / columns * (columns + 2) + place % columns;
    }

    /** How far one of a patch's nine cells lies from its corner, on the board before. */
    int offset(int cell) {
        return cell / 3 * (columns + 2) + cell % 3;
    }
}
