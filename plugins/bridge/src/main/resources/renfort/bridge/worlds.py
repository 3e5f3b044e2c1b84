"""Finds the Gymnasium worlds that can be opened, and makes copies of them."""
import ast
import dataclasses
import difflib
import functools
import importlib
import importlib.util
import inspect
import math
import os
import re
import sys

import gymnasium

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
RESERVED = ("render-mode", "seed", "id")
SHARED_CHANCE = re.compile(r"import[^\n#]*\brandom\b|from +random\b|\b(np|numpy)\.random\b(?!\.(Generator|default_rng))|\.rvs\(")


class Refusal(Exception):
    """A setting is wrong, or something must be installed."""


def literal(text):
    try:
        return ast.literal_eval({"true": "True", "false": "False", "none": "None"}.get(text.lower(), text))
    except (ValueError, SyntaxError):
        return text


class Registered:
    """A world that Gymnasium registers. Only its registry is consulted, so no name can import a module."""

    is_users = False
    uses_shared_chance = False

    def __init__(self, name, settings):
        known = {known.lower(): known for known in gymnasium.registry}
        if name.lower() not in known:
            versions = [known[each] for each in known if each.startswith(name.lower() + "-v")]
            near = versions[-1:] or [known[each] for each in difflib.get_close_matches(name.lower(), known, 1)]
            hint = f"; did you mean '{near[0]}'?" if near else ". For another package's world, 'plugin add' a .py file"
            raise Refusal(f"env.name: Gymnasium {gymnasium.__version__} has no world '{name}'{hint}")
        if "render_mode" in settings or "max_episode_steps" in settings:
            raise Refusal("env.options: Renfort sets the render mode, and the time limit is the setting max-steps")
        spec = gymnasium.registry[known[name.lower()]]
        self.time_limit = spec.max_episode_steps
        self.spec = dataclasses.replace(spec, max_episode_steps=None, order_enforce=False, disable_env_checker=True)
        self.arguments = {key: literal(text) for key, text in settings.items()}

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

    def __init__(self, world, settings):
        self.world = world
        self.arguments = {}
        for name, parameter in parameters(world).items():
            if name in settings:
                kind, text = kind_of(parameter), settings[name]
                is_text = isinstance(parameter.default, str) or parameter.annotation in (str, "str")
                self.arguments[parameter.name] = float(text) if kind == "number" else text if is_text else literal(text)
            elif parameter.default is parameter.empty:
                raise Refusal(f"{world.__name__} needs env.{name}, since its __init__ has no default for it")
        self.time_limit = next((spec.max_episode_steps for spec in gymnasium.registry.values() if self.is_made_by(spec)), None)
        self.uses_shared_chance = uses_shared_chance()

    def is_made_by(self, spec):
        return spec.entry_point in (self.world, f"{self.world.__module__}:{self.world.__name__}")

    def make(self, draws):
        takes_mode = draws and "render_mode" in inspect.signature(self.world).parameters
        modes = self.world.metadata.get("render_modes", []) if isinstance(self.world.metadata, dict) else ["rgb_array"]
        if takes_mode and "rgb_array" in modes:
            return self.world(render_mode="rgb_array", **self.arguments)
        # A default of "human" would hold every step to the speed of the screen.
        mode = inspect.signature(self.world).parameters.get("render_mode")
        return self.world(**self.arguments, **({"render_mode": None} if mode and mode.default is not None else {}))

    def action_names(self, env):
        meanings = getattr(env.unwrapped, "get_action_meanings", None)
        return env.metadata.get("actions") or (meanings() if meanings else None)


@functools.lru_cache(maxsize=None)
def uses_shared_chance():
    """Whether the user's modules seem to draw on the generators that all copies share."""
    files = (getattr(module, "__dict__", {}).get("__file__") or "" for module in list(sys.modules.values()))
    own = (file for file in files if file.startswith(sys.path[0] + os.sep) and file.endswith(".py") and "site-packages" not in file)
    for file in own:
        with open(file, encoding="utf-8", errors="replace") as source:
            if SHARED_CHANCE.search(source.read()):
                return True
    return False


def hyphenated(name):
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|_+", "-", name.strip("_")).lower()


def parameters(world):
    given = inspect.signature(world).parameters.values()
    named = {hyphenated(each.name): each for each in given if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)}
    return {name: each for name, each in named.items() if re.fullmatch("[a-z][a-z0-9-]*", name) and name not in RESERVED}


def kind_of(parameter):
    default = parameter.default
    if isinstance(default, bool):
        return "flag"
    if isinstance(default, int) and abs(default) < 2**31 and parameter.annotation not in (float, "float"):
        return "integer"
    return "number" if isinstance(default, (int, float)) and math.isfinite(default) and abs(default) < 2**31 else "text"


def listing(identifier, world):
    summary = (world.__dict__.get("__doc__") or "").strip().split("\n")[0].rstrip(".")
    yield f"world {identifier}\nsummary {summary}"
    for name, parameter in parameters(world).items():
        default = parameter.default
        # Runs record defaults, so one that would show an address or a folder of this machine goes unnamed.
        plain = isinstance(default, (bool, int, float, str, tuple, type(None))) and re.fullmatch(r"(?!/|.*0x)[ -~]{0,200}", str(default))
        shown = "" if default is parameter.empty else str(default) if plain else "default"
        yield f"parameter {name}\t{kind_of(parameter)}\t{shown}\tthe argument {parameter.name} of {world.__name__}"


def classes_in(root, file):
    """Imports the user's file as if from its folder, and returns its worlds by id."""
    os.chdir(root)
    sys.path.insert(0, root)
    sys.argv = [file]
    sys.dont_write_bytecode = True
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
