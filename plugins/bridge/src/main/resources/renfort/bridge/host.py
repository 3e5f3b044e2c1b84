"""Speaks Renfort's protocol for Gymnasium's worlds: the registered ones, or the classes in the file that it is given."""
import faulthandler
import os
import select
import signal
import struct
import sys
import time
import traceback
import types

FAILED = b"\1"
REFUSED = b"\2"
ANSWERS = {b"r": "reset", b"s": "step", b"d": "draw", b"b": "starts", b"m": "outcomes", b"c": "close"}

requests, replies = open(3, "rb"), open(4, "wb")


def send(parts):
    frame = b"".join(parts)
    replies.write(struct.pack("<I", len(frame)) + frame)
    replies.flush()


def each_request():
    """As Renfort's Lookout does, this watches the pipe for a moment before it sleeps on it, and ever more seldom if that is in vain."""
    pipe = select.poll()
    pipe.register(requests, select.POLLIN)
    rest = rest_left = 0
    while True:
        if rest_left:
            rest_left -= 1
        elif not pipe.poll(0):
            deadline = time.perf_counter() + 60e-6
            while not (ready := pipe.poll(0)) and time.perf_counter() < deadline:
                pass
            rest, rest_left = (rest // 2, 0) if ready else (min(1024, 2 * rest + 1),) * 2
        size = requests.read(4)
        if not size:
            return
        yield requests.read(struct.unpack("<I", size)[0])


def load(name):
    """The host's other files come in variables, as this one does, since they may lie in no folder."""
    module = sys.modules[f"renfort_{name}"] = types.ModuleType(f"renfort_{name}")
    exec(compile(os.environ.pop(f"RENFORT_{name.upper()}"), "<renfort>", "exec"), vars(module))
    return module


def lack_of_gymnasium():
    try:
        import gymnasium

        found = "" if int(gymnasium.__version__.split(".")[0]) >= 1 else f"only version {gymnasium.__version__}"
    except ImportError as missing:
        found = "none" if missing.name == "gymnasium" else f"one that does not load ({missing})"
    return found and (
        f"this world needs Gymnasium 1.0 or later, and {sys.executable} has {found}. Install it with:"
        f' {sys.executable} -m pip install -U "gymnasium[classic-control]". RENFORT_PYTHON names another Python'
    )


def complaint(error, refusals, unfit):
    """A traceback, without the frames that are not the world's."""
    if isinstance(error, (refusals, unfit)):
        return (REFUSED if isinstance(error, refusals) else FAILED) + str(error).encode(errors="replace")
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith("<")]
    lines = traceback.format_list(frames[-6:]) + traceback.format_exception_only(type(error), error)
    return FAILED + f"it raised {type(error).__name__}:\n{''.join(lines)}".encode(errors="replace")


def guard_process():
    """A crash or a hang prints where it was. A signal to a cluster's whole job is Renfort's to act on, once it has saved."""
    os.set_inheritable(3, False)
    os.set_inheritable(4, False)
    del os.environ["RENFORT_PROTOCOL"]
    faulthandler.enable()
    faulthandler.register(signal.SIGUSR1, all_threads=False, chain=True)
    signal.signal(signal.SIGTERM, lambda number, frame: None)
    os.register_at_fork(after_in_child=lambda: signal.signal(signal.SIGTERM, signal.SIG_DFL))


def serve(arguments):
    guard_process()
    lack = lack_of_gymnasium()
    if lack:
        return send([REFUSED, lack.encode()])
    spaces, worlds, _, playing, watching = map(load, ["spaces", "worlds", "model", "playing", "watching"])
    reply = []
    try:
        if arguments[2:] == ["watch"]:
            return watching.watch(*arguments[:2], lambda line: send([b"\0", line.encode()]))
        classes = worlds.classes_in(*arguments) if arguments else {}
        lines = [line for each in classes.items() for line in worlds.listing(*each)]
        send([b"\0", "\n".join(["renfort 1", "reusable", *lines]).encode()])
        for request in each_request():
            reply = []
            if request[:1] == b"o":
                lines = [line.split(" ", 2) for line in request[1:].decode().split("\n")]
                name, settings = lines[0][1], dict(line[1:] for line in lines if line[0] == "set")
                maker = worlds.UsersClass(classes[name], settings) if arguments else worlds.Registered(name, settings)
                world = playing.Playing(maker, ["draws"] in lines)
                reply += [b"\0", world.describe()]
            else:
                getattr(world, ANSWERS[request[:1]])(request[1:], reply)
            send(reply)
    except BaseException as error:
        # The steps that were played stay in the reply, which tells Renfort the copy that failed.
        return send(reply + [complaint(error, worlds.Refusal, spaces.Unfit)])


serve(sys.argv[1:])
