"""The routes under Pyodide, where the static build's web worker calls them.

Rarely used modules come in *packs*: archives that the worker downloads when they are first needed.
"""

import json
import sys
import traceback
from collections.abc import Callable, Mapping
from time import monotonic
from types import ModuleType

from skycage.runtime.deadline import IS_CANCELLED
from skycage.web.dispatch import Call, Reply, refusal

# Asking the page whether it still wants an answer takes about a millisecond.
SECONDS_BETWEEN_POLLS = 0.05


class PackNeeded(BaseException):
    """An import that a pack would satisfy. No `except Exception` on its way can swallow it."""


class PackFinder:
    """The last finder on `sys.meta_path`. `packs` gives the pack that holds each module."""

    def __init__(self, packs: Mapping[str, str]) -> None:
        self.packs = packs

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in self.packs:
            raise PackNeeded(self.packs[name])


def start(packs: str) -> None:
    """Prepare the interpreter. `packs` is the JSON of a `PackFinder`'s table."""
    # ReportLab imports Pillow, which has no build for Pyodide, but uses it only to embed images.
    sys.modules["PIL"] = ModuleType("PIL")
    sys.modules["PIL.Image"] = ModuleType("PIL.Image")
    sys.meta_path.append(PackFinder(json.loads(packs)))
    _warm_up()


def _warm_up() -> None:
    """Import and run the common routes once, so that the player's first use of them is quick."""
    made = Call("generate", b'{"kind": "calcudoku", "size": 4, "seed": 0}').reply()
    question = json.dumps({"puzzle": json.loads(made.content)["puzzle"]}).encode()
    for name in ("check", "hint"):
        Call(name, question).reply()


def answer(
    name: str, body: str, on_start: Callable[[float], None], is_cancelled: Callable[[], bool]
) -> Reply | str:
    """The reply, or the name of a pack to unpack before asking again.

    `on_start` is told the time limit in seconds.
    """
    token = IS_CANCELLED.set(_throttled(is_cancelled))
    try:
        call = Call(name, body.encode())
        on_start(call.seconds)
        return call.reply()
    except PackNeeded as needed:
        return str(needed)
    except Exception as error:
        reply = refusal(error, log="the browser's console")
        if reply.status == 500:
            traceback.print_exc()
        return reply
    finally:
        IS_CANCELLED.reset(token)


def _throttled(is_cancelled: Callable[[], bool]) -> Callable[[], bool]:
    """`is_cancelled`, which repeats its last answer between polls, and for good once it is true."""
    cancelled, polled = False, monotonic()

    def poll() -> bool:
        nonlocal cancelled, polled
        if not cancelled and monotonic() - polled >= SECONDS_BETWEEN_POLLS:
            cancelled, polled = is_cancelled(), monotonic()
        return cancelled

    return poll
