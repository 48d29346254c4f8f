"""The output of `convert`."""

import shutil
import sys
from collections.abc import Sequence
from functools import partial
from tempfile import SpooledTemporaryFile

from skycage.cli.batch import Answer, run_batch
from skycage.formats import contest_towers, puzzlink, tatham
from skycage.formats.registry import JSON, WRITERS
from skycage.model import Puzzle


def separator_for(notation: str) -> str:
    """What goes between two puzzles."""
    return "" if notation in (JSON, tatham.NAME, puzzlink.NAME, contest_towers.NAME) else "\n"


def convert_all(sources: Sequence[str], notation: str | None, to: str) -> int:
    task = partial(_convert, to)
    if to != contest_towers.NAME:
        return run_batch(task, sources, notation, to == JSON, separator=separator_for(to))
    # The number of cases goes first, so the cases have to wait.
    with SpooledTemporaryFile(2**20, "w+") as cases:
        written = 0

        def hold(text: str) -> None:
            nonlocal written
            written += bool(cases.write(text))

        status = run_batch(task, sources, notation, separator="", write=hold)
        if written:
            print(written)
            cases.seek(0)
            shutil.copyfileobj(cases, sys.stdout)
    return status


def _convert(to: str, puzzle: Puzzle, _: str) -> Answer:
    return Answer(WRITERS[to](puzzle))
