"""The one puzzle type. Calcudoku and Towers are ways of filling it in, and they mix."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Self

from skycage.model import validation
from skycage.model.cage import Cage
from skycage.model.clue import Clue
from skycage.model.grid import Cell, House, houses_of
from skycage.model.sight import SIDES, Sight, line_of_sight
from skycage.model.values import FrozenDict

# The fields, and JSON keys, that list clues of one kind. A new kind of clue registers here.
CLUE_LISTS: dict[str, type[Clue]] = {"cages": Cage}

Rows = Sequence[Sequence[int | None]]


@dataclass(frozen=True, repr=False)
class Puzzle:
    """A Latin square to fill in. The fields are the keys of the JSON format.

    Lists are stored as tuples, and one that says nothing as `()`; `digits` is always filled in,
    in rising order. `id` and `meta` are labels, which comparison and hashing leave out.
    """

    size: int
    _: KW_ONLY
    cages: Sequence[Cage] = ()
    top: Sequence[int | None] = ()
    bottom: Sequence[int | None] = ()
    left: Sequence[int | None] = ()
    right: Sequence[int | None] = ()
    givens: Rows = ()
    digits: Sequence[int] = ()
    parks: int = 0
    sums: bool = False
    diagonals: bool = False
    boxes: tuple[int, int] | None = None
    entries: Rows = ()
    marks: Sequence[Sequence[Sequence[int]]] = ()
    id: str | int | None = field(default=None, compare=False)
    meta: Mapping[str, Any] = field(default_factory=dict, compare=False)
    sights: tuple[Sight, ...] = field(init=False, compare=False)
    clues: tuple[Clue, ...] = field(init=False, compare=False)

    def __post_init__(self) -> None:
        # The kernel runs without bounds checks: these checks are what keeps it safe.
        fields = vars(self)
        size = fields["size"] = validation.size(self.size)
        fields["parks"] = validation.parks(self.parks)
        digits = fields["digits"] = validation.digits(self.digits, size, self.parks)
        fields["boxes"] = validation.boxes(self.boxes, size)
        for name in ("sums", "diagonals"):
            validation.flag(fields[name], name)
        for name in ("givens", "entries"):
            fields[name] = validation.rows_of_digits(fields[name], name, digits)
        fields["marks"] = validation.marks(self.marks, digits)
        validation.labels(self.id, self.meta)
        fields["meta"] = FrozenDict(self.meta)
        for side in SIDES:
            fields[side] = validation.rim(fields[side], side, size, self.sums)
        for name, kind in CLUE_LISTS.items():
            fields[name] = validation.clue_list(fields[name], name, kind, size)
        validation.cages(self.cages, digits)
        fields["sights"] = tuple(
            Sight(side, line, target, line_of_sight(size, side, line), self.sums, self.parks > 0)
            for side in SIDES
            for line, target in enumerate(fields[side])
            if target is not None
        )
        fields["clues"] = sum((fields[name] for name in CLUE_LISTS), ()) + self.sights

    @property
    def houses(self) -> tuple[House, ...]:
        return houses_of(self.size, self.diagonals, self.boxes)

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return type(self)(**{**stated_fields(self), **changes})

    def __repr__(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in stated_fields(self).items())
        return f"Puzzle({arguments})"


FIELD_NAMES = tuple(item.name for item in dataclasses.fields(Puzzle) if item.init)


def stated_fields(puzzle: Puzzle) -> dict[str, Any]:
    """The fields that differ from their defaults: all that a notation has to express."""
    stated = {name: value for name in FIELD_NAMES if (value := getattr(puzzle, name))}
    if puzzle.digits == validation.usual_digits(puzzle.size, puzzle.parks):
        del stated["digits"]
    if puzzle.id is not None:
        stated["id"] = puzzle.id
    return stated


def filled_cells(rows: Rows) -> dict[Cell, int]:
    """The digits in rows such as `givens`, by cell."""
    return {
        (r, c): digit
        for r, row in enumerate(rows)
        for c, digit in enumerate(row)
        if digit is not None
    }


def as_rows(size: int, digits: Mapping[Cell, int]) -> list[list[int | None]]:
    return [[digits.get((r, c)) for c in range(size)] for r in range(size)]
