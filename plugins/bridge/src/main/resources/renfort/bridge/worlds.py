"""Finds the Gymnasium worlds that can be opened, and makes copies of them."""
import ast
import copy
import dataclasses
import difflib
import functools
import importlib
import importlib.util
import inspect
import math
import os
import random
import re
import sys

import gymnasium
import numpy as np

# Gymnasium's worlds only number their actions. Where the player need press no key, that action is "idle".
ACTION_NAMES = {
    "Acrobot": "left idle right",
    "Blackjack": "stick hit",
    "CartPole": "left right",
    "CliffWalking": "up right down left",
    "FrozenLake": "left down right up",
    "LunarLander": "idle left up right",
    "MountainCar": "left idle right",
    "Taxi": "south north east west pickup dropoff",
}
# Their physics keeps something from one episode to the next.
MADE_AFRESH = ("BipedalWalker", "BipedalWalkerHardcore", "CarRacing")
# These are settings of every world.
RENAMED = {"seed": "init-seed", "id": "init-id"}
WORDS = {"true": "True", "yes": "True", "false": "False", "no": "False", "none": "None"}
SHARED_CHANCE = re.compile(r"import[^\n#]*\brandom\b|from +random\b|\b(np|numpy)\.random\b(?!\.(Generator|default_rng))|\.rvs\(")


class Refusal(Exception):
    """A setting is wrong, or something must be installed."""


def seed_shared_generators(seed):
    random.seed(seed)
    np.random.seed(seed)


def literal(text):
    """A number, a flag, None, a tuple of those, or for 'size:5,cost:0.1' a dict. Anything else stays a word."""
    if ":" in text:
        pairs = [item.partition(":") for item in re.split(r",(?![^(]*\))", text)]
        return {key.strip(): literal(value.strip().replace(":", " ")) for key, _, value in pairs}
    try:
        return ast.literal_eval(re.sub(r"\b[A-Za-z_]\w*", lambda word: WORDS.get(word[0].lower(), repr(word[0])), text))
    except (ValueError, SyntaxError):
        return text


def argument(parameter, text):
    """Of the kind that its default or its annotation is."""
    default, kind = parameter.default, parameter.annotation
    value = literal(text)
    if isinstance(value, dict) and dataclasses.is_dataclass(default):
        return dataclasses.replace(default, **value)
    if isinstance(value, dict):
        kind = next(filter(dataclasses.is_dataclass, (kind, *getattr(kind, "__args__", ()))), None)
        return kind(**value) if kind else {**(default if isinstance(default, dict) else {}), **value}
    if isinstance(default, str) or kind in (str, "str"):
        return text
    if isinstance(default, list) and isinstance(value, tuple):
        return list(value)
    return float(value) if isinstance(default, float) and isinstance(value, int) else value


class Registered:
    """A world that Gymnasium registers. Only its registry is consulted, so no name can import a module."""

    is_users = False
    uses_shared_chance = False

    def __init__(self, name, settings):
        known = {known.lower(): known for known in gymnasium.registry}
        if name.lower() not in known:
            versions = [known[each] for each in known if each.startswith(name.lower() + "-v")]
            near = versions[-1:] or [known[each] for each in difflib.get_close_matches(name.lower(), known, 1)]
            hint = f"; did you mean '{near[0]}'?" if near else ". For any other world, 'plugin add' a .py file: its class MyWorld is then env=my-world"
            raise Refusal(f"env.name: Gymnasium {gymnasium.__version__} has no world '{name}'{hint}")
        if "render_mode" in settings or "max_episode_steps" in settings:
            raise Refusal("env.options: Renfort sets the render mode, and the time limit is the setting max-steps")
        spec = gymnasium.registry[known[name.lower()]]
        self.time_limit = spec.max_episode_steps
        self.spec = dataclasses.replace(spec, max_episode_steps=None, order_enforce=False, disable_env_checker=True)
        self.arguments = {key: literal(text) for key, text in settings.items()}
        self.identity = (spec.id, *settings.items())
        self.is_made_afresh = spec.name in MADE_AFRESH

    def make(self, draws):
        """Some are slower once they may be drawn, so the render mode waits for the first picture."""
        try:
            return gymnasium.make(self.spec, **self.arguments)
        except (gymnasium.error.DependencyNotInstalled, ImportError) as missing:
            raise Refusal(f"env.name: {self.spec.id} needs more than Gymnasium: {missing}") from None
        except (TypeError, KeyError, ValueError, AssertionError) as wrong:
            if self.arguments:
                raise Refusal(f"env.options: {self.spec.id} refuses them: {type(wrong).__name__}: {wrong}") from None
            raise

    def action_names(self, env):
        names = ACTION_NAMES.get(type(env.unwrapped).__name__.replace("Env", ""))
        return names.split() if names and isinstance(env.action_space, gymnasium.spaces.Discrete) else None


class UsersClass:
    """A class in the user's file. The arguments of its constructor are its parameters."""

    is_users = True
    is_made_afresh = False

    def __init__(self, world, settings):
        self.world = world
        self.arguments = registered_arguments(world)
        for name, parameter in parameters(world).items():
            if name in settings:
                self.arguments[parameter.name] = argument(parameter, settings[name])
            elif parameter.default is parameter.empty and name.endswith("config"):
                # As RLlib makes its worlds.
                self.arguments[parameter.name] = {}
            elif parameter.default is parameter.empty:
                raise Refusal(f"{world.__name__} needs env.{name}, since its __init__ has no default for it")
        self.identity = (world, *settings.items())
        self.time_limit = next((spec.max_episode_steps for spec in registrations(world)), None)
        self.uses_shared_chance = uses_shared_chance()

    def make(self, draws):
        mode = inspect.signature(self.world).parameters.get("render_mode")
        modes = self.world.metadata.get("render_modes", []) if isinstance(self.world.metadata, dict) else ["rgb_array"]
        if draws and mode and "rgb_array" in modes:
            return self.world(render_mode="rgb_array", **self.arguments)
        # A default of "human" would hold every step to the speed of the screen.
        return self.world(**self.arguments, **({"render_mode": None} if mode and mode.default is not None else {}))

    def action_names(self, env):
        meanings = getattr(env.unwrapped, "get_action_meanings", None)
        return env.metadata.get("actions") or (meanings() if meanings else None)


def registrations(world):
    def is_made_by(spec):
        module, _, name = str(spec.entry_point).partition(":")
        return world in (spec.entry_point, getattr(sys.modules.get(module), "__dict__", {}).get(name))

    return list(filter(is_made_by, gymnasium.registry.values()))


def registered_arguments(world):
    """Those of its first registration, which also gives the time limit."""
    first = next((spec.kwargs for spec in registrations(world)), {})
    return {name: copy.deepcopy(value) for name, value in first.items() if name != "render_mode"}


def is_users_file(path):
    """Not Python's, a library's or the system's. Hidden folders hold their caches."""
    pythons = tuple(os.path.join(prefix, "") for prefix in (sys.prefix, sys.base_prefix) if prefix != "/")
    here = os.path.join(os.getcwd(), "")
    if re.search(r"/(site|dist)-packages/|/__pycache__/", path):
        return False
    return path.startswith(here) or not (path.startswith(pythons) or re.search(r"^/(dev|proc|sys|usr|etc|lib\w*)/|/\.\w.*/", path))


@functools.lru_cache(maxsize=None)
def uses_shared_chance():
    """Whether the user's modules seem to draw on the generators that all copies share."""
    files = (getattr(module, "__dict__", {}).get("__file__") or "" for module in list(sys.modules.values()))
    own = (file for file in files if file.endswith(".py") and is_users_file(file) and os.path.isfile(file))
    for file in own:
        with open(file, encoding="utf-8", errors="replace") as source:
            if SHARED_CHANCE.search(source.read()):
                return True
    return False


def hyphenated(name):
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|_+", "-", name.strip("_")).lower()


def parameters(world):
    registered = registered_arguments(world)
    given = [each.replace(default=registered.get(each.name, each.default)) for each in inspect.signature(world).parameters.values()]
    given = [each for each in given if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)]
    named = {RENAMED.get(each.name, hyphenated(each.name)): each for each in given}
    return {name: each for name, each in named.items() if re.fullmatch("[a-z][a-z0-9-]*", name) and name != "render-mode"}


def kind_of(parameter):
    default = parameter.default
    if isinstance(default, bool):
        return "flag"
    if isinstance(default, int) and abs(default) < 2**31 and parameter.annotation in (int, "int"):
        return "integer"
    return "number" if isinstance(default, (int, float)) and math.isfinite(default) and abs(default) < 2**31 else "text"


def listing(identifier, world):
    summary = (world.__dict__.get("__doc__") or "").strip().split("\n")[0].rstrip(".")
    yield f"world {identifier}\nsummary {summary}"
    for name, parameter in parameters(world).items():
        default = parameter.default
        # Runs record defaults, so one that would show an address or a folder of this machine goes unnamed.
        simple = isinstance(default, (bool, int, float, str, tuple, type(None)))
        plain = simple and re.fullmatch(r"(?!/|.*0x|.*['\"]/)[ -~]{0,200}", str(default))
        shown = "" if default is parameter.empty else str(default) if plain else "its-own"
        yield f"parameter {name}\t{kind_of(parameter)}\t{shown}\tthe argument {parameter.name} of {world.__name__}"


def classes_in(root, file):
    """Imports the user's file as if from its folder, and returns its worlds by id."""
    os.chdir(root)
    sys.path.insert(0, root)
    sys.argv = [file]
    sys.dont_write_bytecode = True
    seed_shared_generators(0)
    name = os.path.relpath(file, root)[: -len(".py")].replace(os.sep, ".")
    if os.path.dirname(file) != root:
        module = importlib.import_module(re.sub(r"\.__init__$", "", name))
    else:
        spec = importlib.util.spec_from_file_location(name + "_" * (name in sys.modules), file)
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
    own = [each for each in vars(module).values() if inspect.isclass(each) and each.__module__ == module.__name__]
    worlds = {hyphenated(each.__name__): each for each in own if is_world(each)}
    if not worlds:
        old = any(base.__module__ == "gym.core" for each in own for base in each.__mro__)
        raise Refusal(
            "its class extends gym.Env, and Gymnasium is the successor of that: write 'import gymnasium as gym'"
            if old
            else "no class here extends gymnasium.Env and has a step(); 'plugin new environment ID --python' writes one"
        )
    return worlds


def is_world(each):
    """Base classes are not, and nor are wrappers that must be handed a world."""
    playable = issubclass(each, gymnasium.Env) and each.step is not gymnasium.Env.step and not inspect.isabstract(each)
    return playable and not each.__name__.startswith("_") and "env" not in inspect.signature(each).parameters
