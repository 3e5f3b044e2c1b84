"""Finds the files that a user's worlds really open, by making each and playing it for a moment."""
import builtins
import io
import os
import sys

from renfort_worlds import UsersClass, classes_in, is_users_file

STEPS = 20


def watch(root, file, tell):
    """Tells of each file as it is met, so that a crash loses none. What the worlds would write goes nowhere."""
    met = set()

    def note(verb, name):
        path = os.path.abspath(os.fsdecode(name))
        if (verb, path) not in met and is_users_file(path) and path.isprintable():
            met.add((verb, path))
            tell(f"{verb} {path}")

    def hear(event, arguments):
        if event == "open" and isinstance(arguments[0], (str, bytes, os.PathLike)):
            note("wrote" if arguments[2] & (os.O_WRONLY | os.O_RDWR) else "read", arguments[0])

    def harmless_open(file, mode="r", *others, usual=io.open, **named):
        if isinstance(file, int) or not set(mode) & set("wax"):
            return usual(file, mode, *others, **named)
        note("wrote", file)
        return usual(os.devnull, mode.replace("x", "w"), *others, **named)

    def note_modules():
        for module in list(sys.modules.values()):
            note("read", getattr(module, "__dict__", {}).get("__file__") or os.devnull)

    builtins.open = io.open = harmless_open
    sys.addaudithook(hear)
    sys.stdout = sys.stderr = open(os.devnull, "w")
    worlds = classes_in(root, file).values()
    note_modules()
    for world in worlds:
        try:
            play(UsersClass(world, {}).make(draws=False))
        except Exception:
            # It fails again when it is used, and is reported then.
            pass
        note_modules()


def play(env):
    env.action_space.seed(0)
    try:
        env.reset(seed=0)
        for step in range(STEPS):
            if any(env.step(env.action_space.sample())[2:4]):
                env.reset(seed=step + 1)
    finally:
        env.close()
