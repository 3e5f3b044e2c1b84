"""What the two JAX loops share. Each compiles a whole rollout, its world and its updates into one function."""
import os
import time

os.environ["XLA_FLAGS"] = "--xla_cpu_multi_thread_eigen=false intra_op_parallelism_threads=1"

import jax
import jax.numpy as jnp
import optax


def dense(key, inputs, outputs, gain):
    return {"weights": gain / inputs ** 0.5 * jax.random.normal(key, (inputs, outputs)), "bias": jnp.zeros(outputs)}


def apply(layer, x):
    return x @ layer["weights"] + layer["bias"]


def pick(rows, actions):
    return jnp.take_along_axis(rows, actions[:, None], axis=1)[:, 0]


def choose(condition, one, other):
    return jax.tree.map(lambda a, b: jnp.where(condition, a, b), one, other)


def descend(weights, moments, optimiser, loss, rollout, key, epochs, minibatch):
    """Goes through a rollout some times, in shuffled minibatches."""
    def update(carry, steps):
        gradient = jax.grad(loss)(carry[0], *(column[steps] for column in rollout))
        changes, state = optimiser.update(gradient, carry[1])
        return (optax.apply_updates(carry[0], changes), state), None

    orders = jax.vmap(lambda each: jax.random.permutation(each, len(rollout[0])))(jax.random.split(key, epochs))
    return jax.lax.scan(update, (weights, moments), orders.reshape(-1, minibatch))[0]


def measure(train, state, rollout_steps, steps):
    """Prints steps a second without the compiling, and the last rollout's score to show that it learns."""
    compiled = jax.jit(train).lower(state).compile()
    rollouts = steps // rollout_steps
    began = time.perf_counter()
    for _ in range(rollouts):
        state, score = compiled(state)
    score.block_until_ready()
    print("rate", rollouts * rollout_steps / (time.perf_counter() - began), "score", float(score))
