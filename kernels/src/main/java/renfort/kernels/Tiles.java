package renfort.kernels;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;
import renfort.api.arithmetic.Kernels;

/**
 * Pieces of a product of matrices whose sums all stay in registers, which is why they are written out. A tile that would
 * overhang its matrix repeats the last row or vector instead, and stores the same result twice.
 */
final class Tiles {
    static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED.length() > Kernels.PADDING
            ? FloatVector.SPECIES_512
            : FloatVector.SPECIES_PREFERRED;
    static final int LANES = SPECIES.length();
    static final int ROWS = 4;

    /** Java 25 unrolls the product's loop, and runs out of registers: three times slower. This mask hides its count. */
    private static final int UNCOUNTED = Runtime.version().feature() > 17 ? Integer.MAX_VALUE : -1;

    private Tiles() {}

    /** Some rows from {@code i0}, at the two vectors that start at {@code left} and {@code right}. */
    static void product(float[][] a, float[][] b, float[] start, float[][] c, int i0, int last, int left, int right) {
        int i1 = Math.min(i0 + 1, last);
        int i2 = Math.min(i0 + 2, last);
        int i3 = Math.min(i0 + 3, last);
        float[] a0 = a[i0];
        float[] a1 = a[i1];
        float[] a2 = a[i2];
        float[] a3 = a[i3];
        FloatVector l0 = fromArray(SPECIES, start, left);
        FloatVector r0 = fromArray(SPECIES, start, right);
        FloatVector l1 = l0;
        FloatVector r1 = r0;
        FloatVector l2 = l0;
        FloatVector r2 = r0;
        FloatVector l3 = l0;
        FloatVector r3 = r0;
        for (int k = 0; k < b.length; k = (k + 1) & UNCOUNTED) {
            FloatVector ofLeft = fromArray(SPECIES, b[k], left);
            FloatVector ofRight = fromArray(SPECIES, b[k], right);
            FloatVector x = broadcast(SPECIES, a0[k]);
            l0 = x.fma(ofLeft, l0);
            r0 = x.fma(ofRight, r0);
            x = broadcast(SPECIES, a1[k]);
            l1 = x.fma(ofLeft, l1);
            r1 = x.fma(ofRight, r1);
            x = broadcast(SPECIES, a2[k]);
            l2 = x.fma(ofLeft, l2);
            r2 = x.fma(ofRight, r2);
            x = broadcast(SPECIES, a3[k]);
            l3 = x.fma(ofLeft, l3);
            r3 = x.fma(ofRight, r3);
        }
        l0.intoArray(c[i0], left);
        r0.intoArray(c[i0], right);
        l1.intoArray(c[i1], left);
        r1.intoArray(c[i1], right);
        l2.intoArray(c[i2], left);
        r2.intoArray(c[i2], right);
        l3.intoArray(c[i3], left);
        r3.intoArray(c[i3], right);
    }

    /** Adds aᵀ b to some rows of c from {@code k0}, which must all be there. With {@code anew}, they start from 0. */
    static void transposedProduct(
            float[][] a, float[][] b, float[][] c, boolean anew, int from, int to, int k0, int left, int right) {
        FloatVector l0 = FloatVector.zero(SPECIES);
        FloatVector r0 = l0;
        FloatVector l1 = l0;
        FloatVector r1 = l0;
        FloatVector l2 = l0;
        FloatVector r2 = l0;
        FloatVector l3 = l0;
        FloatVector r3 = l0;
        if (!anew) {
            l0 = fromArray(SPECIES, c[k0], left);
            r0 = fromArray(SPECIES, c[k0], right);
            l1 = fromArray(SPECIES, c[k0 + 1], left);
            r1 = fromArray(SPECIES, c[k0 + 1], right);
            l2 = fromArray(SPECIES, c[k0 + 2], left);
            r2 = fromArray(SPECIES, c[k0 + 2], right);
            l3 = fromArray(SPECIES, c[k0 + 3], left);
            r3 = fromArray(SPECIES, c[k0 + 3], right);
        }
        for (int i = from; i < to; i++) {
            float[] row = a[i];
            FloatVector ofLeft = fromArray(SPECIES, b[i], left);
            FloatVector ofRight = fromArray(SPECIES, b[i], right);
            FloatVector x = broadcast(SPECIES, row[k0]);
            l0 = x.fma(ofLeft, l0);
            r0 = x.fma(ofRight, r0);
            x = broadcast(SPECIES, row[k0 + 1]);
            l1 = x.fma(ofLeft, l1);
            r1 = x.fma(ofRight, r1);
            x = broadcast(SPECIES, row[k0 + 2]);
            l2 = x.fma(ofLeft, l2);
            r2 = x.fma(ofRight, r2);
            x = broadcast(SPECIES, row[k0 + 3]);
            l3 = x.fma(ofLeft, l3);
            r3 = x.fma(ofRight, r3);
        }
        l0.intoArray(c[k0], left);
        r0.intoArray(c[k0], right);
        l1.intoArray(c[k0 + 1], left);
        r1.intoArray(c[k0 + 1], right);
        l2.intoArray(c[k0 + 2], left);
        r2.intoArray(c[k0 + 2], right);
        l3.intoArray(c[k0 + 3], left);
        r3.intoArray(c[k0 + 3], right);
    }

    /** Adds to one row of c, at four vectors from {@code j0}. */
    static void transposedRowProduct(float[][] a, float[][] b, float[] c, int from, int to, int k, int j0, int last) {
        int j1 = Math.min(j0 + LANES, last);
        int j2 = Math.min(j1 + LANES, last);
        int j3 = Math.min(j2 + LANES, last);
        FloatVector c0 = fromArray(SPECIES, c, j0);
        FloatVector c1 = fromArray(SPECIES, c, j1);
        FloatVector c2 = fromArray(SPECIES, c, j2);
        FloatVector c3 = fromArray(SPECIES, c, j3);
        for (int i = from; i < to; i++) {
            FloatVector x = broadcast(SPECIES, a[i][k]);
            c0 = x.fma(fromArray(SPECIES, b[i], j0), c0);
            c1 = x.fma(fromArray(SPECIES, b[i], j1), c1);
            c2 = x.fma(fromArray(SPECIES, b[i], j2), c2);
            c3 = x.fma(fromArray(SPECIES, b[i], j3), c3);
        }
        c0.intoArray(c, j0);
        c1.intoArray(c, j1);
        c2.intoArray(c, j2);
        c3.intoArray(c, j3);
    }

    /** The sum of a start and some rows, at eight vectors from {@code j}. */
    static void sum(float[] start, float[][] rows, int[] picked, int from, int to, float[] sums, int j) {
        FloatVector c0 = fromArray(SPECIES, start, j);
        FloatVector c1 = fromArray(SPECIES, start, j + LANES);
        FloatVector c2 = fromArray(SPECIES, start, j + 2 * LANES);
        FloatVector c3 = fromArray(SPECIES, start, j + 3 * LANES);
        FloatVector c4 = fromArray(SPECIES, start, j + 4 * LANES);
        FloatVector c5 = fromArray(SPECIES, start, j + 5 * LANES);
        FloatVector c6 = fromArray(SPECIES, start, j + 6 * LANES);
        FloatVector c7 = fromArray(SPECIES, start, j + 7 * LANES);
        for (int i = from; i < to; i++) {
            float[] row = rows[picked[i]];
            c0 = c0.add(fromArray(SPECIES, row, j));
            c1 = c1.add(fromArray(SPECIES, row, j + LANES));
            c2 = c2.add(fromArray(SPECIES, row, j + 2 * LANES));
            c3 = c3.add(fromArray(SPECIES, row, j + 3 * LANES));
            c4 = c4.add(fromArray(SPECIES, row, j + 4 * LANES));
            c5 = c5.add(fromArray(SPECIES, row, j + 5 * LANES));
            c6 = c6.add(fromArray(SPECIES, row, j + 6 * LANES));
            c7 = c7.add(fromArray(SPECIES, row, j + 7 * LANES));
        }
        c0.intoArray(sums, j);
        c1.intoArray(sums, j + LANES);
        c2.intoArray(sums, j + 2 * LANES);
        c3.intoArray(sums, j + 3 * LANES);
        c4.intoArray(sums, j + 4 * LANES);
        c5.intoArray(sums, j + 5 * LANES);
        c6.intoArray(sums, j + 6 * LANES);
        c7.intoArray(sums, j + 7 * LANES);
    }

    /** One row, at four vectors from {@code j0}. */
    static void rowProduct(float[] a, float[][] b, float[] start, float[] c, int j0, int last) {
        int j1 = Math.min(j0 + LANES, last);
        int j2 = Math.min(j1 + LANES, last);
        int j3 = Math.min(j2 + LANES, last);
        FloatVector c0 = fromArray(SPECIES, start, j0);
        FloatVector c1 = fromArray(SPECIES, start, j1);
        FloatVector c2 = fromArray(SPECIES, start, j2);
        FloatVector c3 = fromArray(SPECIES, start, j3);
        for (int k = 0; k < b.length; k++) {
            FloatVector x = broadcast(SPECIES, a[k]);
            c0 = x.fma(fromArray(SPECIES, b[k], j0), c0);
            c1 = x.fma(fromArray(SPECIES, b[k], j1), c1);
            c2 = x.fma(fromArray(SPECIES, b[k], j2), c2);
            c3 = x.fma(fromArray(SPECIES, b[k], j3), c3);
        }
        c0.intoArray(c, j0);
        c1.intoArray(c, j1);
        c2.intoArray(c, j2);
        c3.intoArray(c, j3);
    }

    /** The sum of multiples of some rows, at eight vectors from {@code j}. */
    static void combine(float[][] rows, int[] picked, float[] factors, int from, int to, float[] sums, int j) {
        FloatVector c0 = FloatVector.zero(SPECIES);
        FloatVector c1 = c0;
        FloatVector c2 = c0;
        FloatVector c3 = c0;
        FloatVector c4 = c0;
        FloatVector c5 = c0;
        FloatVector c6 = c0;
        FloatVector c7 = c0;
        for (int i = from; i < to; i++) {
            float[] row = rows[picked[i]];
            FloatVector x = broadcast(SPECIES, factors[i]);
            c0 = x.fma(fromArray(SPECIES, row, j), c0);
            c1 = x.fma(fromArray(SPECIES, row, j + LANES), c1);
            c2 = x.fma(fromArray(SPECIES, row, j + 2 * LANES), c2);
            c3 = x.fma(fromArray(SPECIES, row, j + 3 * LANES), c3);
            c4 = x.fma(fromArray(SPECIES, row, j + 4 * LANES), c4);
            c5 = x.fma(fromArray(SPECIES, row, j + 5 * LANES), c5);
            c6 = x.fma(fromArray(SPECIES, row, j + 6 * LANES), c6);
            c7 = x.fma(fromArray(SPECIES, row, j + 7 * LANES), c7);
        }
        c0.intoArray(sums, j);
        c1.intoArray(sums, j + LANES);
        c2.intoArray(sums, j + 2 * LANES);
        c3.intoArray(sums, j + 3 * LANES);
        c4.intoArray(sums, j + 4 * LANES);
        c5.intoArray(sums, j + 5 * LANES);
        c6.intoArray(sums, j + 6 * LANES);
        c7.intoArray(sums, j + 7 * LANES);
    }
}
