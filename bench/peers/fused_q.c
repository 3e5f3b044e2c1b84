/* One-step Q-learning fused into a single C loop: the speed yardstick.
 * alpha 0.1, gamma 0.99, epsilon 0.1, random ties, one random draw per step.
 *
 * With -DSCHEDULES it has Renfort's defaults instead: alpha = 1 / sqrt(visits),
 * and epsilon from 1 to 0.1 over the first half of the steps.
 *
 *   gcc -O3 -march=native -fno-math-errno -DACTIONS=4 fused_q.c -o fused_q -lm
 *   ./fused_q NAME MAX_STEPS STEPS
 *
 * Reads NAME.transitions.csv (sorted by state and action, at most three
 * outcomes each) and NAME.start.csv (equally likely starts). */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MAX_STATES = 1024, MAX_OUTCOMES = 3 * MAX_STATES * ACTIONS };

typedef struct { double cumulative, reward; int next, terminated; } Outcome;

static Outcome outcomes[MAX_OUTCOMES];
static int first[MAX_STATES * ACTIONS + 1], starts[MAX_STATES], start_count;
static double q[MAX_STATES * ACTIONS];

#ifdef SCHEDULES
static double visits[MAX_STATES * ACTIONS];
#define ALPHA(pair) (1 / sqrt(++visits[pair]))
#define EXPLORING(left, all) ((int)((1 << 24) * (2 * (left) > (all) ? 1.8 / (all) * (left) - 0.8 : 0.1)))
#else
#define ALPHA(pair) 0.1
#define EXPLORING(left, all) ((1 << 24) / 10)
#endif

static inline uint64_t splitmix(uint64_t *seed) {
    uint64_t z = *seed += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

static inline double best(const double *row) {
    double max = row[0];
    for (int a = 1; a < ACTIONS; a++) max = row[a] > max ? row[a] : max;
    return max;
}

/* `pick` is uniform in [0, 65536) and breaks ties. */
static inline int greedy(const double *row, uint32_t pick) {
    int action = 0, ties = 1;
    double max = row[0];
    for (int a = 1; a < ACTIONS; a++) {
        if (row[a] > max) max = row[a], action = a, ties = 1;
        else if (row[a] == max) ties++;
    }
    if (ties > 1)
        for (int skip = pick * ties >> 16; skip > 0;) skip -= row[++action] == max;
    return action;
}

static FILE *open_past_header(const char *name, const char *suffix) {
    char text[4096];
    snprintf(text, sizeof text, "%s.%s.csv", name, suffix);
    FILE *file = fopen(text, "r");
    if (!file || !fgets(text, sizeof text, file)) perror(name), exit(2);
    return file;
}

static void load(const char *name) {
    FILE *file = open_past_header(name, "transitions");
    int state, action, next, count = 0, previous = -1;
    double probability, reward, sum = 0;
    char ended[8];
    while (fscanf(file, "%d,%d,%d,%lf,%lf,%7s", &state, &action, &next, &probability, &reward, ended) == 6) {
        int pair = state * ACTIONS + action;
        if (pair != previous) first[pair] = count, sum = 0, previous = pair;
        outcomes[count++] = (Outcome){sum += probability, reward, next, ended[0] == 't'};
    }
    first[previous + 1] = count;
    file = open_past_header(name, "start");
    while (fscanf(file, "%d,%lf", &state, &probability) == 2) starts[start_count++] = state;
}

static long train(long max_steps, long all) {
    uint64_t seed = 0;
    long episodes = 0, steps = all;
    for (; steps > 0; episodes++) {
        int state = starts[(splitmix(&seed) >> 32) * start_count >> 32];
        for (long left = max_steps < steps ? max_steps : steps; left > 0; left--) {
            double *row = q + state * ACTIONS;
            uint64_t bits = splitmix(&seed);
            uint32_t pick = bits >> 24 & 0xffff;
            int action = (int)(bits >> 40) < EXPLORING(steps, all) ? (int)(pick * ACTIONS >> 16) : greedy(row, pick);
            const Outcome *outcome = outcomes + first[state * ACTIONS + action];
            if (outcome + 1 < outcomes + first[state * ACTIONS + action + 1]) {
                double u = (int)(bits & 0xffffff) * 0x1p-24;
                outcome += (u >= outcome[0].cumulative) + (u >= outcome[1].cumulative);
            }
            state = outcome->next;
            double target = outcome->reward + (outcome->terminated ? 0 : 0.99 * best(q + state * ACTIONS));
            row[action] += ALPHA(state * ACTIONS + action) * (target - row[action]);
            steps--;
            if (outcome->terminated) break;
        }
    }
    return episodes;
}

int main(int argc, char **argv) {
    if (argc != 4) return fputs("usage: fused_q NAME MAX_STEPS STEPS\n", stderr), 2;
    load(argv[1]);
    long steps = atol(argv[3]);
    clock_t begin = clock();
    long episodes = train(atol(argv[2]), steps);
    double seconds = (double)(clock() - begin) / CLOCKS_PER_SEC;
    printf("{\"steps\": %ld, \"episodes\": %ld, \"seconds\": %f, \"startValue\": %f}\n",
           steps, episodes, seconds, best(q + starts[0] * ACTIONS));
}
