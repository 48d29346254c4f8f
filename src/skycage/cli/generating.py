"""The output of `generate`."""

import logging
import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import ExitStack, closing, contextmanager
from itertools import chain, islice
from typing import Any

from skycage.cli.batch import print_now
from skycage.cli.console import Exit, note
from skycage.cli.converting import counted_cases, separator_for
from skycage.cli.progress import Progress
from skycage.cli.solving import drawing
from skycage.errors import ExhaustedError, PuzzleError, SkycageError
from skycage.formats import load_all
from skycage.formats.registry import JSON, WRITERS
from skycage.generator import generate
from skycage.model import Puzzle
from skycage.model.values import printable
from skycage.render import FORMATS


def generate_all(
    to: str | None, output: str | None, resume: bool, scheduler: str | None, **request: Any
) -> int:
    is_drawn = to is None and output is None and sys.stdout.isatty()
    to = to or JSON
    if resume and (output is None or to != JSON):
        raise PuzzleError("--resume needs -o FILE, in JSON")
    if request["steps"] and to != JSON:
        raise PuzzleError("--steps needs --to json")
    if output and output.lower().endswith(tuple(f".{suffix}" for suffix in FORMATS)):
        raise PuzzleError("generate writes text; to print, pipe it: | skycage book -o class.pdf")
    earlier = _Earlier(output if resume else None)
    if request["seed"] is None:
        request["seed"] = earlier.seed
    made = 0
    with ExitStack() as stack:
        if scheduler:
            request["executor"], request["jobs"] = stack.enter_context(_cluster(scheduler))
        puzzles = generate(after=earlier, **request)
        write = stack.enter_context(_appending(output, resume)) if output else print_now
        write = stack.enter_context(counted_cases(to, write))
        progress = Progress(
            lambda: request["count"], "puzzles", bool(output) or not sys.stdout.isatty()
        )
        stack.enter_context(closing(progress))
        stack.enter_context(closing(puzzles))
        try:
            for made, puzzle in enumerate(puzzles, 1):
                text = _captioned(puzzle) if is_drawn else WRITERS[to](puzzle)
                write(separator_for(to) * (made > 1) + text)
                progress.reach(earlier.count + made)
        except ExhaustedError as error:
            progress.close()
            note(f"{error}; made {earlier.count + made} of {request['count']}")
            return Exit.RAN_OUT
    return Exit.ANSWERED


def _captioned(puzzle: Puzzle) -> str:
    meta = puzzle.meta
    return f"{drawing(puzzle)}{meta['level'].title()} ({meta['score']}), seed {meta['seed']}\n\n"


class _Earlier:
    """The puzzles that an interrupted run left in a file."""

    def __init__(self, name: str | None) -> None:
        self.count = 0
        self.puzzles: Iterator[Puzzle] = iter(())
        if name and os.path.isfile(name) and _drop_torn_line(name):
            self.puzzles = load_all(name)
        self.first = list(islice(self.puzzles, 1))
        self.seed = self.first[0].meta.get("seed") if self.first else None

    def __iter__(self) -> Iterator[Puzzle]:
        for puzzle in chain(self.first, self.puzzles):
            self.count += 1
            yield puzzle


def _drop_torn_line(name: str) -> int:
    """Remove the half puzzle that a power cut may leave. Returns the new length."""
    with open(name, "r+b") as file:
        start = file.seek(max(0, os.path.getsize(name) - 2**20))
        whole, _, torn = file.read().rpartition(b"\n")
        if torn and not b'{"version":'.startswith(torn[:11]):
            raise PuzzleError(f"{printable(name)} was not written by skycage generate")
        return file.truncate(start + len(whole) + bool(whole))


@contextmanager
def _appending(name: str, resume: bool) -> Iterator[Callable[[str], object]]:
    """A writer that adds a whole puzzle to a file or nothing."""
    if not resume and os.path.isfile(name) and os.path.getsize(name):
        raise SkycageError(f"{printable(name)} exists; remove it, or go on with --resume")
    with open(name, "ab", buffering=0) as file:

        def write(text: str) -> None:
            start, rest = file.seekable() and file.tell(), text.encode()
            try:
                while rest:
                    rest = rest[file.write(rest) :]
            except OSError:
                if os.path.isfile(name):
                    file.truncate(start)
                raise

        yield write


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """A Dask cluster's executor, and its number of workers."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise SkycageError(
            "--scheduler needs Dask; install skycage with its extra [dask]"
        ) from None
    for name in ("distributed", "tornado"):  # they log a traceback for every lost connection
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SkycageError(f"cannot reach the scheduler {printable(address)}: {error}") from None
    with client:
        try:
            yield client.get_executor(pure=False), max(2, sum(client.nthreads().values()))
        except (KilledWorker, CancelledError):
            raise SkycageError("the cluster failed; a run with -o goes on with --resume") from None
