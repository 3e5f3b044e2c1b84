package renfort.api.network;

import renfort.api.vector.BatchLearnerProvider;

/** Cuts the output of a convolution into 3×3 patches for the next one, by row, column and filter. */
final class Patches extends Layer {
    final Places places;
    private final Places before;

    Patches(BatchLearnerProvider.Request request, Rows in, Places before) {
        super(in, new Rows(request, 9 * in.width, true));
        this.before = before;
        places = new Places(before.rows - 2, before.columns - 2);
    }

    @Override
    void forward() {
        out.allow((long) before.lanes * places.count());
        places.clear(before.lanes);
        out.count = 0;
        for (int place = 0; place < places.count(); place++) {
            for (int lane = 0; lane < places.lanes; lane++) {
                for (int cell = 0; cell < 9; cell++) {
                    System.arraycopy(
                            in.values[source(place, lane, cell)], 0, out.values[out.count], cell * in.width, in.width);
                }
                places.all[place].numberOf[lane] = places.all[place].add(out.count++);
            }
        }
    }

    private int source(int place, int lane, int cell) {
        return before.all[places.corner(place) + places.offset(cell)].rowOf(lane);
    }

    @Override
    void backward() {
        in.clearGradient();
        for (int place = 0; place < places.count(); place++) {
            for (int lane = 0; lane < places.lanes; lane++) {
                float[] patch = out.gradient[places.all[place].rowOf(lane)];
                for (int cell = 0; cell < 9; cell++) {
                    float[] sums = in.gradient[source(place, lane, cell)];
                    for (int j = 0; j < in.width; j++) {
                        sums[j] += patch[cell * in.width + j];
                    }
                }
            }
        }
    }

    @Override
    void write(CProgram program) {
        program.stage(places.count(), out.width, """
                for (p = 0; p < $places; p++)
                    for (k = 0; k < 9; k++)
                        for (j = 0; j < $depth; j++)
                            $out[p * $width + k * $depth + j] =
                                $in[((p / %1$s + k / 3) * (%1$s + 2) + p %% %1$s + k %% 3) * $depth + j];
                """.formatted(places.columns));
    }
}
