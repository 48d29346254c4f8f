"""What the writers share: refusing what a notation cannot express, and listing the clues."""

from collections.abc import Sequence

from skycage.errors import PuzzleError
from skycage.model import SIDES, Cage, Cell, Puzzle
from skycage.model.puzzle import as_rows, stated_fields
from skycage.text.messages import listing
from skycage.text.wording import in_english


def refuse(notation: str, what: str, other: str = "json") -> PuzzleError:
    """The error for a puzzle that a notation cannot express. It names one that can."""
    return PuzzleError(f"{notation} cannot express {what}; {other} can")


def require_only(puzzle: Puzzle, notation: str, *names: str) -> None:
    """Refuse a puzzle that has any field but these, its size, `id` and `meta`."""
    others = [name for name in stated_fields(puzzle) if name not in ("size", "id", "meta", *names)]
    if others:
        words = dict.fromkeys(SIDES, "rim clues") | {"any_operator": "any_operator (tomtom)"}
        raise refuse(notation, in_english(listing(dict.fromkeys(words.get(n, n) for n in others))))


def rim_numbers(puzzle: Puzzle) -> list[int | None]:
    """The numbers on the top, bottom, left and right in one list, with None for a gap."""
    return [clue for side in SIDES for clue in getattr(puzzle, side) or [None] * puzzle.size]


def given_rows(puzzle: Puzzle) -> Sequence[Sequence[int | None]]:
    return puzzle.givens or as_rows(puzzle.size, {})


def typed_clue(cage: Cage) -> str:
    """A cage's clue in ASCII, such as `12x`."""
    signs = {"=": "+" if cage.target < 0 else "", "*": "x"}  # a bare -3 would be a subtraction
    return f"{cage.target}{signs.get(cage.op, cage.op)}"


def classic_owners(puzzle: Puzzle, notation: str) -> dict[Cell, Cage]:
    """Each cell's cage, for a notation that has only + - * / and no cell outside a cage."""
    owners = puzzle.cage_of()
    if len(owners) < puzzle.size**2:
        raise refuse(notation, "cells that are in no cage")
    for cage in puzzle.cages:
        if cage.op not in "=+-*/" or cage.target < 0:
            what = "a hidden operator" if cage.op == "?" else f"the operator {cage.op}"
            what = "a negative target" if cage.target < 0 else what
            raise refuse(notation, f"{what} ({cage.name})")
    return owners
