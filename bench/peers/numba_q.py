"""The loop of fused_q.c, compiled by numba. Compiling is not timed. Arguments: NAME MAX_STEPS STEPS."""

import csv
import json
import sys
import time

import numba
import numpy as np
from numba import uint64


@numba.njit(inline="always")
def mix(z):
    z = (z ^ z >> uint64(30)) * uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> uint64(27)) * uint64(0x94D049BB133111EB)
    return z ^ z >> uint64(31)


def trainer(actions):
    """The number of actions is a constant of the compiled code, as it is in C."""

    @numba.njit
    def train(q, first, cumulative, nexts, rewards, ends, starts, max_steps, steps):
        seed = uint64(0)
        episodes = 0
        while steps > 0:
            seed += uint64(0x9E3779B97F4A7C15)
            state = starts[(mix(seed) >> uint64(32)) * uint64(len(starts)) >> uint64(32)]
            for _ in range(min(max_steps, steps)):
                seed += uint64(0x9E3779B97F4A7C15)
                bits = mix(seed)
                pick = np.int64(bits >> uint64(24) & uint64(0xFFFF))
                if bits >> uint64(40) < uint64((1 << 24) // 10):
                    action = pick * actions >> 16
                else:
                    action, ties, top = 0, 1, q[state, 0]
                    for other in range(1, actions):
                        if q[state, other] > top:
                            action, ties, top = other, 1, q[state, other]
                        elif q[state, other] == top:
                            ties += 1
                    skip = pick * ties >> 16 if ties > 1 else 0
                    while skip > 0:
                        action += 1
                        skip -= q[state, uint64(action)] == top
                pair = uint64(state * actions + action)
                outcome = first[pair]
                if outcome + 1 < first[pair + uint64(1)]:
                    u = np.int64(bits & uint64(0xFFFFFF)) * 2.0**-24
                    outcome = np.uint32(outcome + (u >= cumulative[outcome]) + (u >= cumulative[outcome + uint64(1)]))
                after = nexts[outcome]
                future = q[after, 0]
                for other in range(1, actions):
                    future = max(future, q[after, other])
                target = rewards[outcome] + (0.0 if ends[outcome] else 0.99 * future)
                q[state, uint64(action)] += 0.1 * (target - q[state, uint64(action)])
                state = after
                steps -= 1
                if ends[outcome]:
                    break
            episodes += 1
        return episodes

    return train


def rows(path):
    with open(path, newline="") as file:
        return list(csv.reader(file))[1:]


name, max_steps, steps = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
state, action, after, chance, reward, ended = map(np.array, zip(*rows(name + ".transitions.csv")))
states, actions = state.astype(int).max() + 1, action.astype(int).max() + 1
first = np.searchsorted(state.astype(int) * actions + action.astype(int), np.arange(states * actions + 1)).astype(np.uint32)
cumulative = np.concatenate([np.cumsum(part) for part in np.split(chance.astype(float), first[1:-1])])
starts = np.array([row[0] for row in rows(name + ".start.csv")], dtype=np.uint32)
tables = first, cumulative, after.astype(np.uint32), reward.astype(float), ended == "true", starts
train = trainer(int(actions))
train(np.zeros((states, actions)), *tables, max_steps, 1)
q = np.zeros((states, actions))
began = time.perf_counter()
episodes = train(q, *tables, max_steps, steps)
print(json.dumps({"steps": steps, "episodes": episodes, "seconds": time.perf_counter() - began}))
