/* The most that one core can do: fused multiply-adds on its widest vectors, with nothing to load. Prints GFLOP/s. */
#include <stdio.h>
#include <time.h>

#ifdef __AVX512F__
#define LANES 16
#elif defined __AVX__
#define LANES 8
#else
#define LANES 4
#endif
#define CHAINS 12
#define ROUNDS 500000000L

typedef float vector __attribute__((vector_size(4 * LANES)));

int main(int count, char **arguments) {
    (void) arguments;
    vector sums[CHAINS], factor = (vector) {0} + 0.5f * count, term = factor + 1;
    for (int i = 0; i < CHAINS; i++) sums[i] = term + (float) i;
    clock_t began = clock();
    for (long round = 0; round < ROUNDS; round++)
#pragma GCC unroll 12
        for (int i = 0; i < CHAINS; i++) sums[i] = sums[i] * factor + term;
    double seconds = (double) (clock() - began) / CLOCKS_PER_SEC;
    for (int i = 1; i < CHAINS; i++) sums[0] += sums[i];
    float total = 0;
    for (int lane = 0; lane < LANES; lane++) total += sums[0][lane];
    printf("rate %f sum %f\n", 2.0 * LANES * CHAINS * ROUNDS / seconds / 1e9, total);
    return 0;
}
