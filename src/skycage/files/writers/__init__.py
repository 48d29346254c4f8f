"""Everything that a puzzle can be converted to.

The notations of `skycage.formats` can be read back. The writers in this package state a puzzle for
someone else to solve: `prompt` for a language model, `dimacs` and `minizinc` for other solvers.
"""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Literal

from skycage.errors import PuzzleError
from skycage.formats import registry
from skycage.formats.fixed import contest_towers
from skycage.formats.writing import require_only
from skycage.model import SIDES, Puzzle
from skycage.model.puzzle import require_puzzle
from skycage.text.safe import short_repr

WriterName = Literal[
    "bordered-grid",
    "contest-calcudoku",
    "contest-towers",
    "dimacs",
    "json",
    "letter-grid",
    "minizinc",
    "penpa",
    "prompt",
    "puzzlink",
    "tatham",
]

_CLUES = ("cages", *SIDES, "givens")
_RULES = ("digits", "parks", "sums", "diagonals", "boxes", "distinct", "any_operator")


def _stated(module: str, puzzle: Puzzle) -> str:
    """The text by a module here, which is imported on first use. Progress is left out."""
    require_only(puzzle, module, *_CLUES, *_RULES, "entries", "marks")
    return str(import_module(f"skycage.files.writers.{module}").write(puzzle))


WRITERS: dict[str, Callable[[Puzzle], str]] = registry.WRITERS | {
    name: partial(_stated, name) for name in ("prompt", "dimacs", "minizinc")
}


def convert(puzzle: Puzzle, to: WriterName) -> str:
    """The puzzle in a notation, as a prompt or as a model. One that it does not fit is refused."""
    if not isinstance(to, str) or to not in WRITERS:
        raise PuzzleError(f"cannot write {short_repr(to)}; use one of {', '.join(sorted(WRITERS))}")
    return ("1\n" if to == contest_towers.NAME else "") + WRITERS[to](require_puzzle(puzzle))
