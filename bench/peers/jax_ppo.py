"""PPO on CartPole in JAX, with Stable-Baselines3's defaults. Usage: jax_ppo.py STEPS"""
import sys

from jax_common import apply, choose, dense, descend, jax, jnp, measure, optax, pick

ROLLOUT, EPOCHS, MINIBATCH, GAMMA, LAMBDA = 2048, 10, 64, 0.99, 0.95
OPTIMISER = optax.chain(optax.clip_by_global_norm(0.5), optax.adam(3e-4, eps=1e-5))


def network(key, outputs, gain):
    first, second, last = jax.random.split(key, 3)
    return [dense(first, 4, 64, 2 ** 0.5), dense(second, 64, 64, 2 ** 0.5), dense(last, 64, outputs, gain)]


def forward(layers, x):
    return apply(layers[2], jnp.tanh(apply(layers[1], jnp.tanh(apply(layers[0], x)))))


def push(cart, action):
    _, velocity, angle, spin = cart
    force = (jnp.where(action == 1, 10.0, -10.0) + 0.05 * spin ** 2 * jnp.sin(angle)) / 1.1
    turning = (9.8 * jnp.sin(angle) - jnp.cos(angle) * force) / (0.5 * (4 / 3 - 0.1 * jnp.cos(angle) ** 2 / 1.1))
    return cart + 0.02 * jnp.stack([velocity, force - 0.05 * turning * jnp.cos(angle) / 1.1, spin, turning])


def loss(weights, seen, actions, old, advantages, returns):
    ratio = jnp.exp(pick(jax.nn.log_softmax(forward(weights["actor"], seen)), actions) - old)
    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
    gain = jnp.minimum(ratio * advantages, jnp.clip(ratio, 0.8, 1.2) * advantages)
    return -gain.mean() + 0.5 * ((forward(weights["critic"], seen)[:, 0] - returns) ** 2).mean()


def train(state):
    weights, moments, world, key = state
    key, for_actions, for_starts, for_order = jax.random.split(key, 4)

    def step(world, luck):
        (cart, length), (draw, start) = world, luck
        logs = jax.nn.log_softmax(forward(weights["actor"], cart))
        action = (draw < jnp.exp(logs[1])).astype(jnp.int32)
        after = push(cart, action)
        ended = (jnp.abs(after[0]) > 2.4) | (jnp.abs(after[2]) > jnp.radians(12))
        last = ended | (length == 499)
        return choose(last, (start, 0), (after, length + 1)), (cart, action, logs[action], after, ended, last)

    luck = jax.random.uniform(for_actions, (ROLLOUT,)), jax.random.uniform(for_starts, (ROLLOUT, 4), minval=-0.05, maxval=0.05)
    world, (seen, actions, old, after, ended, last) = jax.lax.scan(step, world, luck)
    values = forward(weights["critic"], seen)[:, 0]
    errors = 1 + GAMMA * ~ended * forward(weights["critic"], after)[:, 0] - values
    advantages = jax.lax.scan(lambda later, now: (now[0] + GAMMA * LAMBDA * ~now[1] * later,) * 2, 0.0, (errors, last), reverse=True)[1]
    rollout = seen, actions, old, advantages, advantages + values
    return (*descend(weights, moments, OPTIMISER, loss, rollout, for_order, EPOCHS, MINIBATCH), world, key), ROLLOUT / last.sum()


keys = jax.random.split(jax.random.PRNGKey(0), 3)
first = {"actor": network(keys[0], 2, 0.01), "critic": network(keys[1], 1, 1)}
measure(train, (first, OPTIMISER.init(first), (jnp.zeros(4), jnp.int32(0)), keys[2]), ROLLOUT, int(sys.argv[1]))
