"""Stable-Baselines3's PPO on CartPole, on its own defaults and one thread. Prints steps a second, without its start.

Usage: sb3_ppo.py STEPS
"""
import sys
import time

import stable_baselines3
import torch

torch.set_num_threads(1)
model = stable_baselines3.PPO("MlpPolicy", "CartPole-v1", seed=0, device="cpu")
model.learn(2048)
before, began = model.num_timesteps, time.perf_counter()
model.learn(int(sys.argv[1]), reset_num_timesteps=False)
print("rate", (model.num_timesteps - before) / (time.perf_counter() - began))
