"""Stable-Baselines3's PPO on CartPole, on one thread. Prints steps a second, without its start.

Usage: sb3_ppo.py STEPS [COPIES ROLLOUT EPOCHS MINIBATCH], where what is left out is at its own defaults.
"""
import sys
import time

import stable_baselines3
import torch
from stable_baselines3.common.env_util import make_vec_env

torch.set_num_threads(1)
steps, copies, rollout, epochs, minibatch = [*map(int, sys.argv[1:]), 1, 2048, 10, 64][:5]
world = make_vec_env("CartPole-v1", copies)
model = stable_baselines3.PPO("MlpPolicy", world, n_steps=rollout, n_epochs=epochs, batch_size=minibatch, seed=0, device="cpu")
model.learn(copies * rollout)
before, began = model.num_timesteps, time.perf_counter()
model.learn(steps, reset_num_timesteps=False)
print("rate", (model.num_timesteps - before) / (time.perf_counter() - began))
