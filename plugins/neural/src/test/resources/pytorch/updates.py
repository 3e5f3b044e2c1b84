"""Prints updates.csv: what PyTorch makes of the same weights and steps as AgainstPyTorchTest.

Each row is a case, then the learner's figures for each update, then every weight after the last one.
It works in doubles, from the papers' formulas, and shares no code with Renfort.
"""
import itertools
import math

import torch
from torch.nn import functional

torch.set_default_dtype(torch.float64)
GAMMA, COPIES, LENGTH, ACTIONS = 0.9, 2, 4, 3
ENDED, CUT = {(1, 0)}, {(2, 1)}


def wave(index):
    return math.sin(0.7 * index * index + 0.3)


def weights(shapes):
    counter = itertools.count()
    return [torch.tensor([[0.6 * wave(next(counter)) for _ in range(columns)] for _ in range(rows)], requires_grad=True)
            for rows, columns in shapes]


def observation(number, board):
    """Its numbers and its legal actions. One action in three is illegal in every other observation."""
    size = 2 * 3 * 4 if board else 3
    numbers = [wave(1000 + size * number + i) for i in range(size)]
    legal = [number % 2 == 0 or action != number % ACTIONS for action in range(ACTIONS)]
    return torch.tensor([float(x > 0) for x in numbers] if board else numbers), torch.tensor(legal)


def step(time, lane, board=False):
    number = 10 * lane + time
    last = (time, lane) in ENDED | CUT
    seen, legal = observation(number, board)
    after, legal_after = observation(number + (51 if last else 1), board)
    return dict(seen=seen, legal=legal, after=after, legal_after=legal_after, last=last, action=(number + 1) % ACTIONS,
                real=torch.tensor([wave(2000 + number), wave(3000 + number)]), reward=2 * wave(4000 + number),
                discount=0 if (time, lane) in ENDED else GAMMA)


def descend(optimiser, parameters, loss, longest):
    optimiser.zero_grad()
    loss.backward()
    torch.nn.utils.clip_grad_norm_(parameters, longest)
    optimiser.step()


def report(case, figures, parameters):
    numbers = [float(x) for x in figures] + [x for p in parameters for x in p.detach().flatten().tolist()]
    print(",".join([case] + [f"{x:.7g}" for x in numbers]))


def normed(x, gain, shift):
    return functional.layer_norm(x, x.shape[-1:], gain[0], shift[0], eps=1e-6).relu()


def q_values(w, x):
    return normed(x @ w[0] + w[1][0], w[2], w[3]) @ w[4] + w[5][0]


def q_values_of_board(w, x):
    filtered = functional.conv2d(x.view(1, 2, 3, 4), w[0].T.reshape(3, 2, 3, 3), w[1][0])
    return q_values(w[4:], normed(filtered.permute(0, 2, 3, 1), w[2], w[3]).flatten())


def pqn():
    w = weights([(18, 3), (1, 3), (1, 3), (1, 3), (6, 5), (1, 5), (1, 5), (1, 5), (5, 3), (1, 3)])
    batch = []
    for lane in range(COPIES):
        following = None
        for time in reversed(range(LENGTH)):
            s = step(time, lane, board=True)
            best = q_values_of_board(w, s["after"])[s["legal_after"]].max().item()
            future = best if s["last"] or following is None else 0.35 * best + 0.65 * following
            following = s["reward"] + s["discount"] * future
            batch.append((s, following))
    optimiser, figures = torch.optim.Adam(w, lr=0.02, eps=1e-8), []
    for _ in range(3):
        loss = sum((q_values_of_board(w, s["seen"])[s["action"]] - target) ** 2 / 2 for s, target in batch) / len(batch)
        figures.append(loss.item())
        descend(optimiser, w, loss, 0.5)
    report("pqn", figures, w)


def dqn(drawn):
    """Two updates, each on the one step that is drawn from the first two of lane 1, then from three, with n = 2."""
    w = weights([(3, 5), (1, 5), (1, 5), (1, 5), (5, 3), (1, 3)])
    frozen = [each.detach().clone() for each in w]
    optimiser, figures = torch.optim.Adam(w, lr=0.3, eps=1e-8), []
    for known, first in enumerate(drawn, 2):
        steps = [step(time, 1) for time in range(first, min(first + 2, known))]
        end = steps[-1]
        picked = q_values(w, end["after"]).masked_fill(~end["legal_after"], -math.inf).argmax()
        target = sum(GAMMA ** i * s["reward"] for i, s in enumerate(steps))
        target += GAMMA ** len(steps) * q_values(frozen, end["after"])[picked].item()
        loss = (q_values(w, steps[0]["seen"])[steps[0]["action"]] - target) ** 2 / 2
        figures.append(loss.item())
        descend(optimiser, w, loss, 0.5)
    report("dqn", figures, w)


def ppo(real):
    outputs = 2 if real else ACTIONS
    w = weights([(3, 5), (1, 5), (5, outputs), (1, outputs), (3, 5), (1, 5), (5, 1), (1, 1)] + [(1, 2)] * real)

    def value(x):
        return (torch.tanh(x @ w[4] + w[5][0]) @ w[6] + w[7][0])[0]

    def chance_and_entropy(s):
        out = torch.tanh(s["seen"] @ w[0] + w[1][0]) @ w[2] + w[3][0]
        if real:
            normal = torch.distributions.Normal(out, w[8][0].exp())
            return normal.log_prob(s["real"]).sum(), normal.entropy().sum()
        choice = torch.distributions.Categorical(logits=out.masked_fill(~s["legal"], -1e9))
        return choice.log_prob(torch.tensor(s["action"])), choice.entropy()

    batch, advantages, returns = [], [], []
    for lane in range(COPIES):
        advantage = 0
        for time in reversed(range(LENGTH)):
            s = step(time, lane)
            delta = s["reward"] + s["discount"] * value(s["after"]).item() - value(s["seen"]).item()
            advantage = delta + (0 if s["last"] else GAMMA * 0.95 * advantage)
            batch.append(s)
            advantages.append(advantage)
            returns.append(advantage + value(s["seen"]).item())
    advantages = torch.tensor(advantages)
    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
    old = torch.tensor([chance_and_entropy(s)[0].item() for s in batch])
    optimiser, figures, clipped = torch.optim.Adam(w, lr=0.1, eps=1e-5), [], 0
    for _ in range(3):
        logs, entropies = map(torch.stack, zip(*map(chance_and_entropy, batch)))
        ratio = (logs - old).exp()
        gain = torch.min(ratio * advantages, ratio.clamp(0.8, 1.2) * advantages)
        errors = torch.stack([value(s["seen"]) for s in batch]) - torch.tensor(returns)
        loss = -gain.mean() - 0.01 * entropies.mean() + 0.5 * (errors ** 2).mean()
        figures += [entropies.mean().item(), (ratio - 1 - ratio.log()).mean().item(), loss.item()]
        clipped += (gain != ratio * advantages).sum().item()
        descend(optimiser, w, loss, 0.5)
    assert 0 < clipped < 16, "both sides of the clip must be met"
    report("ppo-real" if real else "ppo-named", figures, w)


pqn()
ppo(real=False)
ppo(real=True)
for pair in itertools.product(range(2), range(3)):
    dqn(pair)
