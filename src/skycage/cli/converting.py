"""The output of `convert`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from tempfile import SpooledTemporaryFile

from skycage.cli.batch import Answer, print_now, run_batch
from skycage.formats.fixed import contest_towers
from skycage.formats.games import puzzlink, tatham
from skycage.formats.registry import JSON
from skycage.model import Puzzle
from skycage.writers import WRITERS

Writer = Callable[[str], object]


def separator_for(notation: str) -> str:
    """What goes between two puzzles."""
    return (
        "" if notation in (JSON, tatham.NAME, puzzlink.NAME, "penpa", contest_towers.NAME) else "\n"
    )


@contextmanager
def counted_cases(notation: str, write: Writer) -> Iterator[Writer]:
    """A writer for puzzles in this notation, to be called once for each.

    The Towers contest starts with the number of cases, so its cases are held back until the end.
    """
    if notation != contest_towers.NAME:
        yield write
        return
    with SpooledTemporaryFile(2**20, "w+", encoding="utf-8") as cases:
        count = 0

        def hold(text: str) -> None:
            nonlocal count
            count += bool(cases.write(text))

        yield hold
        cases.seek(0)
        write(f"{count}\n" if count else "")
        while chunk := cases.read(2**16):
            write(chunk)


def convert_all(sources: Sequence[str], notation: str | None, to: str) -> int:
    with counted_cases(to, print_now) as write:
        task = partial(_convert, to)
        return run_batch(task, sources, notation, to == JSON, 1, separator_for(to), write)


def _convert(to: str, puzzle: Puzzle, _: str) -> Answer:
    return Answer(WRITERS[to](puzzle), has_advice=True)
