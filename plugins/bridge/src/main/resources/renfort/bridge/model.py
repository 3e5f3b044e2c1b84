"""A toy-text world's P as its model. A subclass, a wrapper or an option may play by other rules, so P is never taken on trust."""
import collections
import math
import random

import gymnasium
import numpy as np

from renfort_spaces import MASK, Unfit

TRIAL_STEPS = 5000
LONGEST_EPISODE = 50
# By Chernoff's bound, chance alone makes a count this surprising less than once in e^25 tries.
SURPRISE = 25
CURE = "Mend that, or set self.P = None to do without solving and grading"

# Whether random play followed P, by world and settings.
followed = {}


def find_model(env, choices, masked, identity):
    """The model or None, and the warnings that say why a P is not one."""
    inner = env.unwrapped
    if not isinstance(getattr(inner, "P", None), (dict, list)):
        return None, []
    if not choices or not isinstance(env.observation_space, gymnasium.spaces.Discrete):
        doubt = "its observations and actions are not both Discrete"
    elif getattr(inner, "initial_state_distrib", None) is None:
        doubt = "it has no initial_state_distrib, which gives the chance of each first state"
    elif masked and not callable(getattr(inner, MASK, None)):
        doubt = "it has an action mask, and no method action_mask(state)"
    else:
        model = Model(env, choices, masked)
        if identity not in followed:
            # Random play seldom gets far enough to meet Taxi's fickle passenger.
            followed[identity] = not getattr(inner, "fickle_passenger", False) and model.is_followed_by(env)
        if followed[identity]:
            return model, []
        doubt = "its reset() and step() do not follow it"
    return None, [f"This world's P is not used, so it cannot be solved or graded: {doubt}."]


def is_surprising(counts, chances):
    """Whether some outcome came too often or too seldom."""
    tries = sum(counts.values())
    for outcome in {*counts, *chances}:
        seen, said = counts[outcome] / tries, min(max(chances.get(outcome, 0), 1e-300), 1 - 1e-15)
        if tries * sum(a * math.log(a / b) for a, b in ((seen, said), (1 - seen, 1 - said)) if a) > SURPRISE:
            return True
    return False


class Model:
    def __init__(self, env, choices, masked):
        self.table, self.choices = env.unwrapped.P, choices
        self.mask = env.unwrapped.action_mask if masked else None
        first = int(env.observation_space.start)
        self.starts = {first + at: chance for at, chance in enumerate(env.unwrapped.initial_state_distrib) if chance}

    def legal(self, state):
        return np.flatnonzero(self.mask(state)).tolist() if self.mask else range(len(self.choices))

    def check_start(self, state):
        if int(state) not in self.starts:
            raise Unfit(f"it started in state {state}, to which its initial_state_distrib gives no chance. {CURE}")

    def check_step(self, state, action, after, reward, terminated):
        for chance, reached, paid, ends in self.table[state][action]:
            if chance and reached == after and abs(paid - reward) <= 1e-9 * abs(paid) and bool(ends) == bool(terminated):
                return
        raise Unfit(f"action {action} in state {state} led to {after} and paid {reward}, which its P does not list. {CURE}")

    def is_followed_by(self, env):
        try:
            met = self.play(env)
        except (Unfit, LookupError):
            return False
        return not any(is_surprising(counts, self.chances(*pair) if pair else self.starts) for pair, counts in met.items())

    def chances(self, state, action):
        chances = collections.Counter()
        for chance, after, *_ in self.table[state][action]:
            chances[int(after)] += chance
        return chances

    def play(self, env):
        """Counts where each state and action led, and under () the first states."""
        chance, met, over = random.Random(0), collections.defaultdict(collections.Counter), True
        for step in range(TRIAL_STEPS):
            if over:
                state = int(env.reset(seed=step)[0])
                self.check_start(state)
                met[()][state] += 1
            action = self.choices[chance.choice(self.legal(state))]
            after, reward, terminated, truncated, _ = env.step(action)
            self.check_step(state, action, after, reward, terminated)
            met[state, action][int(after)] += 1
            state, over = int(after), terminated or truncated or (step + 1) % LONGEST_EPISODE == 0
        return met
