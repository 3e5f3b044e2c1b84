"""Q-learning as one writes it with Gymnasium and numpy. Arguments: ENVIRONMENT MAX_STEPS STEPS."""

import json
import sys
import time

import gymnasium
import numpy as np

env = gymnasium.make(sys.argv[1], max_episode_steps=int(sys.argv[2]))
steps = int(sys.argv[3])
q = np.zeros((env.observation_space.n, env.action_space.n))
random = np.random.default_rng(0)
state, _ = env.reset(seed=0)
episodes = 1
began = time.perf_counter()
for _ in range(steps):
    choices = np.arange(q.shape[1]) if random.random() < 0.1 else np.flatnonzero(q[state] == q[state].max())
    action = choices[0] if len(choices) == 1 else choices[random.integers(len(choices))]
    after, reward, ended, cut, _ = env.step(action)
    q[state, action] += 0.1 * (reward + (0 if ended else 0.99 * q[after].max()) - q[state, action])
    state = after
    if ended or cut:
        state, _ = env.reset()
        episodes += 1
print(json.dumps({"steps": steps, "episodes": episodes, "seconds": time.perf_counter() - began}))
