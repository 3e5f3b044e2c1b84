"""Plays the copies of one open world. Each method of Playing answers a request of the protocol."""
import random
import struct

import gymnasium
import numpy as np

from renfort_spaces import MASK, Actions, Observations, Unfit, word
from renfort_worlds import Refusal

HEAD = struct.Struct("<Bid")
ENTRY = struct.Struct("<iddi")
CUT = -1
TERMINATED = 1
MODEL_TRIAL_STEPS = 500


def seed_shared_generators(seed):
    random.seed(seed)
    np.random.seed(seed)


def parts(returned, count, form):
    if not isinstance(returned, (tuple, list)) or len(returned) != count:
        raise Unfit(f"Gymnasium's {form}, and this one returned {repr(returned)[:80]}")
    return returned


def start(env, seed):
    return parts(env.reset(seed=seed), 2, "reset() returns (observation, info)")


class Playing:
    def __init__(self, maker, draws):
        self.maker, self.draws = maker, draws
        self.envs = {}
        # By copy: the latest seed of the shared generators, and the state that P is asked about.
        self.luck = {}
        self.states = {}
        env = self.copy(0)
        for space in ("action_space", "observation_space"):
            if not isinstance(getattr(env, space, None), gymnasium.Space):
                raise Unfit(f"its __init__ must set self.{space}")
        self.actions = Actions(env.action_space, maker.action_names(env))
        self.choices = None
        if isinstance(env.action_space, gymnasium.spaces.Discrete):
            # Gymnasium's own check an int sooner, and others may expect what sample() gives.
            kind = env.action_space.dtype.type if maker.is_users else int
            self.choices = [kind(value) for (value,) in self.actions.values]
        self.warnings = []
        self.mask = self.find_mask(env, *start(env, 0)) if self.actions.named else None
        self.model = self.find_model(env)
        flags = len(self.actions.names) if self.mask and not self.model else 0
        self.observations = Observations(env.observation_space, ((2**31 - 1) >> flags) * self.actions.named)
        self.endings = {} if self.model else dict(env.metadata.get("endings", {}))
        self.ending_numbers = {name: number for number, name in enumerate(self.endings, TERMINATED + 1)}
        self.measures = list(env.metadata.get("measures", []))

    def copy(self, number):
        if number not in self.envs:
            # So that a maze drawn in __init__ is the same in every copy.
            seed_shared_generators(0)
            self.envs[number] = self.maker.make(draws=self.draws and number == 0)
        return self.envs[number]

    @staticmethod
    def find_mask(env, observation, info):
        """Gymnasium's own way, then PettingZoo's, then that of Stable-Baselines3's MaskablePPO."""
        if MASK in (info or {}):
            return lambda env, observation, info: info[MASK]
        if isinstance(observation, dict) and MASK in observation:
            return lambda env, observation, info: observation[MASK]
        if hasattr(env, "action_masks") or hasattr(env.unwrapped, "action_masks"):
            return lambda env, observation, info: env.get_wrapper_attr("action_masks")()
        return None

    def find_model(self, env):
        """A subclass or an option may play by other rules than the P that it inherits, so P is tried first."""
        spaces = (env.observation_space, env.action_space)
        table = getattr(env, "P", None)
        if not isinstance(table, (dict, list)) or not all(isinstance(each, gymnasium.spaces.Discrete) for each in spaces):
            return None
        if getattr(env, "initial_state_distrib", None) is None:
            doubt = "it has no initial_state_distrib, which gives the chance of each first state"
        elif self.mask and not callable(getattr(env, MASK, None)):
            doubt = "it has an action mask, and no method action_mask(state)"
        elif getattr(env, "fickle_passenger", False) or not self.follows(env, table):
            doubt = "its step() does not follow it"
        else:
            return table
        self.warnings.append(f"This world's P is not used, so it cannot be solved or graded: {doubt}.")
        return None

    def follows(self, env, table):
        chance = random.Random(0)
        over = True
        for seed in range(MODEL_TRIAL_STEPS):
            if over:
                state, _ = start(env, seed)
            action = chance.choice(self.legal_in(env, state))
            after, reward, terminated, truncated, _ = env.step(self.choices[action])
            if not is_listed(table[state][self.choices[action]], after, reward, terminated):
                return False
            state, over = after, terminated or truncated or seed % 50 == 49
        return True

    def legal_in(self, env, state):
        return np.flatnonzero(env.action_mask(state)).tolist() if self.mask else range(len(self.choices))

    def describe(self):
        metadata = self.envs[0].metadata
        endings = (f"{word(name)}:{kind}" for name, kind in self.endings.items())
        keys = {**({"none": "idle"} if self.actions.named and "idle" in self.actions.names else {}), **metadata.get("keys", {})}
        lines = [self.actions.line, *self.observations.lines, "copies 100000", "slow"]
        lines += ["endings terminated " + " ".join(endings), "measures " + " ".join(map(word, self.measures))]
        lines += ["keys " + " ".join(f"{key}:{word(action)}" for key, action in keys.items())]
        lines += ["legal"] * bool(self.mask) + ["model"] * bool(self.model)
        lines += ["picture"] * ("rgb_array" in metadata.get("render_modes", []))
        lines += [f"tempo {metadata.get('render_fps')}"] * bool(metadata.get("render_fps"))
        lines += [f"suggest max-steps={self.maker.time_limit}"] * bool(self.maker.time_limit)
        lines += [f"warning {warning}" for warning in self.warnings]
        return "\n".join(lines).encode()

    def report(self, env, ending, reward, observation, info, measured):
        outcome = HEAD.pack(0, ending, reward)
        if self.measures:
            outcome += struct.pack(f"<{len(self.measures)}d", *(measured.get(name, 0) for name in self.measures))
        outcome += self.observations.encode(observation)
        if self.mask:
            outcome += b"\1" * len(self.actions.names) if ending > 0 else self.actions.legal(self.mask(env, observation, info))
        return outcome

    def reset(self, request, reply):
        number, seed = struct.unpack("<II", request)
        env = self.copy(number)
        if self.maker.is_users:
            # Another seed than np_random's, so that no two generators give the same numbers.
            self.luck[number] = seed ^ 0x5BD1E995
            seed_shared_generators(self.luck[number])
            env.action_space.seed(seed + 1)
            env.observation_space.seed(seed + 2)
        observation, info = start(env, seed)
        reply.append(self.report(env, 0, 0, observation, info, {}))
        if self.model:
            self.states[id(env)] = observation

    def step(self, request, reply):
        envs, choices, report = self.envs, self.choices, self.report
        for step in self.actions.request.iter_unpack(request):
            env = envs[step[0]]
            action = choices[step[1]] if choices else self.actions.decode(step)
            if self.maker.uses_shared_chance:
                self.luck[step[0]] = (self.luck[step[0]] * 6364136223846793005 + 1442695040888963407) % 2**64
                seed_shared_generators(self.luck[step[0]] >> 32)
            returned = env.step(action)
            if type(returned) is not tuple or len(returned) != 5:
                parts(returned, 5, "step() returns (observation, reward, terminated, truncated, info)")
            observation, reward, terminated, truncated, info = returned
            if self.model:
                self.check_model(env, action, observation, reward, terminated)
            ending = self.ending(info) if terminated else CUT if truncated else 0
            reply.append(report(env, ending, reward if type(reward) is float else number(reward), observation, info, info))

    def ending(self, info):
        name = info.get("ending") if self.endings else None
        if name is not None and name not in self.endings:
            raise Unfit(f"its metadata's endings do not list {name!r}")
        return self.ending_numbers.get(name, TERMINATED)

    def check_model(self, env, action, after, reward, terminated):
        state, self.states[id(env)] = self.states[id(env)], after
        if not is_listed(self.model[state][action], after, reward, terminated):
            raise Unfit(
                f"action {action} in state {state} led to {after} and paid {reward}, which its P does not list."
                " Mend P, or set self.P = None to do without solving and grading"
            )

    def draw(self, request, reply):
        env = self.envs[struct.unpack("<I", request)[0]]
        if env.unwrapped.render_mode is None:
            env.unwrapped.render_mode = "rgb_array"
        try:
            frame = np.asarray(env.render())
        except gymnasium.error.DependencyNotInstalled as missing:
            raise Refusal(f"drawing this world needs more than Gymnasium: {missing}") from None
        if frame.ndim != 3 or frame.shape[2] not in (3, 4):
            raise Unfit(f"its render() must give an array of rows, columns and 3 colours, and not one of the shape {frame.shape}")
        frame = frame * 255 if frame.dtype.kind == "f" and frame.max() <= 1 else frame
        reply.append(struct.pack("<BII", 0, frame.shape[1], frame.shape[0]) + frame[:, :, :3].astype(np.uint8).tobytes())

    def starts(self, request, reply):
        chances = enumerate(self.envs[0].initial_state_distrib)
        entries = (ENTRY.pack(0, chance, 0, 0) + struct.pack("<i", index) for index, chance in chances if chance)
        reply.append(b"\0" + b"".join(entries))

    def outcomes(self, request, reply):
        state = struct.unpack("<i", request)[0] + self.observations.start
        entries = (
            ENTRY.pack(action, chance, reward, bool(terminated)) + self.observations.encode(after)
            for action in self.legal_in(self.envs[0], state)
            for chance, after, reward, terminated in self.model[state][self.choices[action]]
        )
        reply.append(b"\0" + b"".join(entries))

    def close(self, request, reply):
        for env in self.envs.values():
            env.close()
        reply.append(b"\0")


def number(reward):
    try:
        return float(reward if isinstance(reward, (int, float)) else np.asarray(reward).item())
    except (TypeError, ValueError):
        raise Unfit(f"its reward {repr(reward)[:80]} is not one number") from None


def is_listed(outcomes, after, reward, terminated):
    for chance, state, paid, ends in outcomes:
        if chance and state == after and abs(paid - reward) <= 1e-9 * abs(paid) and bool(ends) == bool(terminated):
            return True
    return False
