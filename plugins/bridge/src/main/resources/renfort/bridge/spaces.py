"""Turns Gymnasium's spaces into the protocol's actions, factors and numbers."""
import itertools
import math
import re
import struct

import numpy as np
from gymnasium import spaces

MASK = "action_mask"
MOST_STATES = 10_000_000
MOST_NAMED_ACTIONS = 1024


class Unfit(Exception):
    """A world did something that its own spaces rule out."""


def word(text):
    return re.sub(r"[\s:,]+", "-", str(text))


def ranges(lows, highs):
    """As the protocol writes them. Gymnasium's worlds often give the largest float where they mean no bound."""

    def end(value):
        return repr(float(value)) if abs(float(value)) < 1e30 else "inf" if value > 0 else "-inf"

    runs = itertools.groupby(zip(lows, highs))
    return " ".join(f"{sum(1 for _ in run)}*{end(low)}..{end(high)}" for (low, high), run in runs)


class Leaf:
    """A space that holds no other, as flat arrays of its least and greatest values."""

    def __init__(self, space, path):
        self.space, self.path = space, path
        if isinstance(space, spaces.Discrete):
            low, high = space.start, space.start + space.n - 1
        elif isinstance(space, spaces.MultiDiscrete):
            low, high = space.start, space.start + space.nvec - 1
        elif isinstance(space, spaces.MultiBinary):
            low, high = np.zeros(space.shape), np.ones(space.shape)
        elif isinstance(space, spaces.Box):
            low, high = space.low, space.high
        else:
            raise Unfit(f"its space {space} is none of Discrete, Box, MultiDiscrete, MultiBinary, Tuple and Dict")
        self.low, self.high = np.ravel(low).astype(float), np.ravel(high).astype(float)
        self.size = self.low.size
        self.whole = not np.issubdtype(space.dtype, np.floating)
        self.one_hot = isinstance(space, (spaces.Discrete, spaces.MultiDiscrete))
        self.counts = [int(count) for count in self.high - self.low + 1] if self.whole else []

    def names(self):
        name = word(".".join(str(key) for key in self.path))
        name = "x" + name if name[:1].isdigit() else name
        return [name or "state"] if self.size == 1 else [f"{name or 'x'}{'.' * bool(name)}{at}" for at in range(self.size)]

    def values(self, observation):
        for key in self.path:
            observation = observation[key]
        flat = np.ravel(observation)
        if flat.size != self.size:
            raise Unfit(f"its observation has {flat.size} numbers where its space {self.space} has {self.size}")
        return flat

    def indexes(self, observation):
        values = self.values(observation).tolist()
        if any(value % 1 for value in values):
            raise Unfit(f"its observation {values} is not of whole numbers, as its space {self.space} is")
        return [int(value - low) for value, low in zip(values, self.low.tolist())]

    def numbers(self, observation):
        if not self.one_hot:
            return self.values(observation).astype("<f4")
        indexes = self.indexes(observation)
        if not all(0 <= index < count for index, count in zip(indexes, self.counts)):
            raise Unfit(f"its observation {self.values(observation)} is outside its space {self.space}")
        numbers = np.zeros(sum(self.counts), "<f4")
        numbers[np.cumsum([0] + self.counts[:-1]) + indexes] = 1
        return numbers


def leaves(space, path=()):
    if isinstance(space, (spaces.Dict, spaces.Tuple)):
        parts = space.spaces.items() if isinstance(space, spaces.Dict) else enumerate(space.spaces)
        return [leaf for key, part in parts for leaf in leaves(part, path + (key,))]
    return [Leaf(space, path)]


def product(counts):
    """Stops growing once it is past any limit."""
    total = 1
    for count in counts:
        total = min(total * count, 1 << 62)
    return total


class Actions:
    """Named where the space has few values. Otherwise they are real, and its whole numbers are rounded."""

    def __init__(self, space, names):
        self.space, self.leaves = space, leaves(space)
        self.low = np.concatenate([leaf.low for leaf in self.leaves])
        self.high = np.concatenate([leaf.high for leaf in self.leaves])
        self.whole = np.concatenate([[leaf.whole] * leaf.size for leaf in self.leaves])
        self.counts = [count for leaf in self.leaves for count in leaf.counts]
        self.named = self.whole.all() and (product(self.counts) <= MOST_NAMED_ACTIONS or isinstance(space, spaces.Discrete))
        if self.named:
            self.values = list(itertools.product(*(range(int(a), int(b) + 1) for a, b in zip(self.low, self.high))))
            numbered = ["/".join(map(str, value)) for value in self.values]
            self.names = [word(name) for name in names or numbered]
            if len(self.names) != len(numbered):
                raise Unfit(f"it names {len(self.names)} actions, and its space {space} has {len(numbered)}")
            self.line = "actions " + " ".join(self.names)
        elif np.abs([self.low, self.high]).max() >= 1e30:
            raise Unfit(f"its actions need finite bounds, unlike {space}")
        else:
            self.line = "real-actions " + ranges(self.low - self.whole / 2, self.high + self.whole / 2)
        self.request = struct.Struct("<Ii" if self.named else f"<I{self.low.size}d")

    def decode(self, step):
        """The action in a step of a request, after the copy's number."""
        values = np.array(self.values[step[1]] if self.named else step[1:], float)
        return self.build(self.space, iter(np.clip(np.where(self.whole, np.rint(values), values), self.low, self.high)))

    def build(self, space, values):
        if isinstance(space, spaces.Dict):
            return {key: self.build(part, values) for key, part in space.spaces.items()}
        if isinstance(space, spaces.Tuple):
            return tuple(self.build(part, values) for part in space.spaces)
        if isinstance(space, spaces.Discrete):
            return space.dtype.type(next(values))
        return np.fromiter(values, float, math.prod(space.shape)).astype(space.dtype).reshape(space.shape)

    def legal(self, mask):
        """A mask has a flag for each value of each part of an action: in one row, or in a row for each part."""
        flags = np.concatenate([np.ravel(part) for part in mask]) if isinstance(mask, (tuple, list)) else np.ravel(mask)
        if flags.size != sum(self.counts):
            raise Unfit(f"its action mask has {flags.size} flags, where its space {self.space} calls for {sum(self.counts)}")
        if len(self.counts) == 1:
            return flags.astype(bool).tobytes()
        legal = np.ones(1, bool)
        for part in np.split(flags != 0, np.cumsum(self.counts[:-1], dtype=int)):
            legal = np.outer(legal, part).ravel()
        return legal.tobytes()


class Observations:
    """Factors where the space has few enough values for a table, and otherwise numbers. `encode` gives their bytes."""

    def __init__(self, space, room):
        self.leaves = [leaf for leaf in leaves(space) if leaf.path != (MASK,)]
        only = self.leaves[0] if len(self.leaves) == 1 else None
        states = product(count for leaf in self.leaves for count in leaf.counts)
        lone = isinstance(space, spaces.Discrete)
        self.has_states = all(leaf.whole for leaf in self.leaves) and states <= min(room, room if lone else MOST_STATES)
        if self.has_states:
            sizes = (f"{name}:{count}" for leaf in self.leaves for name, count in zip(leaf.names(), leaf.counts))
            self.lines = ["factors " + " ".join(sizes)]
            self.encode = self.discrete if lone else self.factors
            self.start = int(space.start) if lone else 0
        elif only and not only.one_hot and len(only.space.shape) == 3 and sorted(only.space.shape)[1] >= 3:
            self.as_board(only)
        else:
            hot = (f"{sum(leaf.counts)}*0..1" if leaf.one_hot else ranges(leaf.low, leaf.high) for leaf in self.leaves)
            self.lines = ["numbers " + " ".join(hot)]
            self.encode = self.box if isinstance(space, spaces.Box) else self.numbers
            self.length = 4 * self.leaves[0].size

    def as_board(self, leaf):
        """The planes are on the shorter of the first and last axes. An image of bytes is scaled to run from 0 to 1."""
        shape = leaf.space.shape
        axes = (2, 0, 1) if shape[2] < shape[0] else (0, 1, 2)
        scale = 255 if leaf.space.dtype == np.uint8 and leaf.high.max() == 255 else 1

        def planes(flat):
            return flat.reshape(shape).transpose(axes).ravel() / scale

        sides = " ".join(str(shape[axis]) for axis in axes)
        self.lines = ["numbers " + ranges(planes(leaf.low), planes(leaf.high)), "board " + sides]
        self.encode = lambda observation: planes(leaf.values(observation)).astype("<f4").tobytes()

    def factors(self, observation):
        indexes = [index for leaf in self.leaves for index in leaf.indexes(observation)]
        return struct.pack(f"<{len(indexes)}i", *indexes)

    def numbers(self, observation):
        return b"".join(leaf.numbers(observation).tobytes() for leaf in self.leaves)

    # The two commonest spaces are spared the general way, which would take as long as their step.

    def discrete(self, observation):
        return struct.pack("<i", observation - self.start) if type(observation) is int else self.factors(observation)

    def box(self, observation):
        encoded = np.asarray(observation, "<f4").tobytes()
        return encoded if len(encoded) == self.length else self.numbers(observation)
