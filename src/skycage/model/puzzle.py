"""The one puzzle type. Calcudoku and Towers are ways of filling it in, and they mix."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any, Self

from skycage.errors import PuzzleError
from skycage.model import validation
from skycage.model.cage import Cage
from skycage.model.clue import Clue
from skycage.model.frozen import Frozen
from skycage.model.grid import Cell, House, houses_of
from skycage.model.sight import SIDES, Sight, sight_at
from skycage.model.values import FrozenDict, shown

# The fields, and JSON keys, that list clues of one kind. A new kind of clue registers here.
CLUE_LISTS: dict[str, type[Clue]] = {"cages": Cage}

Rows = Sequence[Sequence[int | None]]
NO_META = FrozenDict()


class Puzzle(Frozen):
    """A Latin square to fill in. The fields are the keys of the JSON format.

    Lists are stored as tuples, and one that says nothing as `()`; `digits` is always filled in,
    in rising order. `id` and `meta` are labels, which comparison and hashing leave out.
    """

    size: int
    cages: Sequence[Cage]
    top: Sequence[int | None]
    bottom: Sequence[int | None]
    left: Sequence[int | None]
    right: Sequence[int | None]
    givens: Rows
    digits: Sequence[int]
    parks: int
    sums: bool
    diagonals: bool
    boxes: tuple[int, int] | None
    entries: Rows
    marks: Sequence[Sequence[Sequence[int]]]
    id: str | int | None
    meta: Mapping[str, Any]
    sights: tuple[Sight, ...]
    clues: tuple[Clue, ...]

    def __init__(
        self,
        size: int,
        *,
        cages: Sequence[Cage] = (),
        top: Sequence[int | None] = (),
        bottom: Sequence[int | None] = (),
        left: Sequence[int | None] = (),
        right: Sequence[int | None] = (),
        givens: Rows = (),
        digits: Sequence[int] = (),
        parks: int = 0,
        sums: bool = False,
        diagonals: bool = False,
        boxes: tuple[int, int] | None = None,
        entries: Rows = (),
        marks: Sequence[Sequence[Sequence[int]]] = (),
        id: str | int | None = None,
        meta: Mapping[str, Any] = NO_META,
    ) -> None:
        given = locals()
        if type(self) is not Puzzle:
            validation.same_rules(type(self), Puzzle, ("houses", "clues", "sights", *self.FIELDS))
        # The kernel runs without bounds checks: these checks are what keeps it safe.
        fields = vars(self)
        for name, check in _CHECKS.items():
            try:
                fields[name] = check(given[name], name, self)
            except PuzzleError as error:
                error.field = name
                raise
        size = self.size
        fields["sights"] = tuple(
            sight_at(size, side, line, target, self.sums, self.parks > 0)
            for side in SIDES
            for line, target in enumerate(fields[side])
            if target is not None
        )
        fields["clues"] = sum((fields[name] for name in CLUE_LISTS), ()) + self.sights

    @property
    def houses(self) -> tuple[House, ...]:
        return houses_of(self.size, self.diagonals, self.boxes)

    def cage_of(self) -> dict[Cell, Cage]:
        return {cell: cage for cage in self.cages for cell in cage.cells}

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return type(self)(**{**stated_fields(self), **changes})

    def _repr_svg_(self) -> str:
        """A notebook's hook. It is looked up when called, so the model need not know pictures."""
        return str(import_module("skycage").draw(self).decode())

    def __repr__(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in stated_fields(self).items())
        return f"Puzzle({arguments})"


# In order: a check may rely on the fields before it.
_CHECKS: dict[str, Callable[[Any, str, Puzzle], object]] = {
    "size": lambda value, name, puzzle: validation.size(value),
    "parks": lambda value, name, puzzle: validation.parks(value),
    "digits": lambda value, name, puzzle: validation.digits(value, puzzle.size, puzzle.parks),
    "boxes": lambda value, name, puzzle: validation.boxes(value, puzzle.size),
    "sums": lambda value, name, puzzle: validation.flag(value, name),
    "diagonals": lambda value, name, puzzle: validation.flag(value, name),
    "givens": lambda value, name, puzzle: validation.rows_of_digits(value, name, puzzle.digits),
    "entries": lambda value, name, puzzle: validation.rows_of_digits(value, name, puzzle.digits),
    "marks": lambda value, name, puzzle: validation.marks(value, puzzle.digits),
    "id": lambda value, name, puzzle: validation.identifier(value),
    "meta": lambda value, name, puzzle: validation.meta(value),
    **dict.fromkeys(
        SIDES, lambda value, name, puzzle: validation.rim(value, name, puzzle.size, puzzle.sums)
    ),
    **dict.fromkeys(
        CLUE_LISTS,
        lambda value, name, puzzle: validation.clues(value, name, CLUE_LISTS[name], puzzle.digits),
    ),
}
FIELD_NAMES = tuple(name for name in Puzzle.__annotations__ if name in _CHECKS)
Puzzle.FIELDS = tuple(name for name in FIELD_NAMES if name not in ("id", "meta"))


def required(puzzle: object) -> Puzzle:
    """A public function's argument, which has to be a puzzle."""
    if not isinstance(puzzle, Puzzle):
        mend = "; parse() reads a text and load() a file" if isinstance(puzzle, str) else ""
        raise PuzzleError(f"expected one Puzzle, not {shown(puzzle)}{mend}")
    return puzzle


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


def marked_masks(puzzle: Puzzle) -> dict[Cell, int]:
    """The pencil marks of each empty cell that has any, as a mask of digit ranks."""
    filled = filled_cells(puzzle.givens) | filled_cells(puzzle.entries)
    return {
        (r, c): sum(1 << puzzle.digits.index(digit) for digit in marks)
        for r, row in enumerate(puzzle.marks)
        for c, marks in enumerate(row)
        if marks and (r, c) not in filled
    }


def as_rows(size: int, digits: Mapping[Cell, int]) -> list[list[int | None]]:
    return [[digits.get((r, c)) for c in range(size)] for r in range(size)]
