/* A walk round a ring, which never ends, so that each step is one round trip and nothing else is. */
#include "renfort.h"

enum { CELLS = 48 };

static int cell;

static void reset(void) { cell = 0; }

static void step(renfort_step *step) {
    cell = (cell + (step->action ? 1 : CELLS - 1)) % CELLS;
    step->reward = cell == CELLS / 2;
}

static void state(int *factors) { factors[0] = cell; }

int main(void) {
    renfort_serve(&(renfort_world){.id = "ring", .actions = "back on", .factors = "cell:48", .reset = reset, .step = step, .state = state});
    return 0;
}
