"""PQN on Renfort's Breakout in JAX, with pqn's defaults. Usage: jax_pqn.py STEPS MINIBATCH

The convolution is a product with the board's patches, which on one core is several times quicker than XLA's own.
Episodes have no time limit, which spares it a little work.
"""
import sys
from typing import NamedTuple

from jax_common import apply, choose, dense, descend, jax, jnp, measure, optax, pick

COPIES, ROLLOUT, EPOCHS, GAMMA, LAMBDA = 128, 32, 2, 0.95, 0.65
STEPS, MINIBATCH = map(int, sys.argv[1:])
EPSILON = optax.linear_schedule(1, 0.01, STEPS // 10)
ALPHA = optax.linear_schedule(1e-3, 5e-5, STEPS * EPOCHS // MINIBATCH)
OPTIMISER = optax.chain(optax.clip_by_global_norm(10), optax.adam(ALPHA))
ROWS, COLUMNS = jnp.indices((10, 10))
WALL = (ROWS >= 1) & (ROWS <= 3)


class Court(NamedTuple):
    bricks: jax.Array
    paddle: int
    x: int
    y: int
    dx: int
    dy: int
    x_before: int
    y_before: int
    last_action: int
    striking: bool


def cell(row, column):
    return (ROWS == row) & (COLUMNS == column)


def serve(draw):
    x = jnp.where(draw < 0.5, 0, 9)
    return Court(WALL, *map(jnp.int32, (4, x, 3, jnp.where(x == 0, 1, -1), 1, x, 3, 0)), jnp.bool_(False))


@jax.vmap
def observe(court):
    return jnp.stack([cell(9, court.paddle), cell(court.y, court.x), cell(court.y_before, court.x_before), court.bricks], -1)


@jax.vmap
def play(court, action, luck):
    action = jnp.where(luck[0] < 0.1, court.last_action, action)
    paddle = jnp.clip(court.paddle - (action == 1) + (action == 2), 0, 9)
    at_side = (court.x + court.dx < 0) | (court.x + court.dx > 9)
    x, y, dx = jnp.where(at_side, court.x, court.x + court.dx), court.y + court.dy, jnp.where(at_side, -court.dx, court.dx)
    touches = (court.bricks & cell(y, x)).any()
    scores = touches & ~court.striking
    bricks = court.bricks & ~(cell(y, x) & scores)
    bricks |= WALL & (y == 9) & ~bricks.any()
    caught = (y == 9) & ((paddle == court.x) | (paddle == x))
    bounces, missed = (y < 0) | scores | caught, (y == 9) & ~caught
    after = Court(bricks, paddle, x, jnp.where(bounces, court.y, y), jnp.where(caught & (paddle != court.x), -dx, dx),
                  jnp.where(bounces, -court.dy, court.dy), court.x, court.y, action, touches)
    return choose(missed, serve(luck[1]), after), scores, missed


def normed(layer, x):
    x = apply(layer, x)
    x = (x - x.mean(-1, keepdims=True)) * jax.lax.rsqrt(x.var(-1, keepdims=True) + 1e-6)
    return jax.nn.relu(x * layer["gain"] + layer["shift"])


def forward(layers, boards):
    boards = boards.astype(jnp.float32)
    patches = jnp.concatenate([boards[:, row:row + 8, column:column + 8] for row in range(3) for column in range(3)], -1)
    return apply(layers[2], normed(layers[1], normed(layers[0], patches).reshape(-1, 1024)))


def loss(weights, seen, actions, targets):
    return ((pick(forward(weights, seen), actions) - targets) ** 2).mean() / 2


def train(state):
    weights, moments, courts, key, steps = state
    key, for_steps, for_order = jax.random.split(key, 3)

    def step(courts, luck):
        seen = observe(courts)
        values = forward(weights, seen)
        actions = jnp.where(luck[:, 2] < EPSILON(steps), (3 * luck[:, 3]).astype(jnp.int32), values.argmax(1))
        courts, scores, missed = play(courts, actions, luck)
        return courts, (seen, actions, scores, missed, values.max(1))

    def back(later, now):
        reward, missed, value_after = now
        return (reward + GAMMA * ~missed * (LAMBDA * later + (1 - LAMBDA) * value_after),) * 2

    courts, (seen, actions, scores, missed, best) = jax.lax.scan(step, courts, jax.random.uniform(for_steps, (ROLLOUT, COPIES, 4)))
    final = forward(weights, observe(courts)).max(1)
    targets = jax.lax.scan(back, final, (scores - 10.0 * missed, missed, jnp.vstack([best[1:], final])), reverse=True)[1]
    rollout = seen.reshape(-1, 10, 10, 4), actions.ravel(), targets.ravel()
    weights, moments = descend(weights, moments, OPTIMISER, loss, rollout, for_order, EPOCHS, MINIBATCH)
    return (weights, moments, courts, key, steps + COPIES * ROLLOUT), scores.sum() / missed.sum()


def hidden(key, inputs, outputs):
    return dense(key, inputs, outputs, 2 ** 0.5) | {"gain": jnp.ones(outputs), "shift": jnp.zeros(outputs)}


keys = jax.random.split(jax.random.PRNGKey(0), 5)
first = [hidden(keys[0], 36, 16), hidden(keys[1], 1024, 128), dense(keys[2], 128, 3, 0.1)]
state = first, OPTIMISER.init(first), jax.vmap(serve)(jax.random.uniform(keys[3], (COPIES,))), keys[4], jnp.int32(0)
measure(train, state, COPIES * ROLLOUT, STEPS)
