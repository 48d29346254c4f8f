"""The base of every kind of clue. docs/architecture.md shows how to add a kind."""

from collections.abc import Hashable, Sequence
from typing import ClassVar, Self

from skycage.english import cell_names
from skycage.errors import PuzzleError
from skycage.model.frozen import Frozen
from skycage.model.grid import Cell
from skycage.model.values import as_cells


class Clue(Frozen):
    """A condition on the digits in some cells.

    A subclass has to define `holds`. The defaults for the rest are enough for solving, explaining,
    auditing, JSON and drawing.
    """

    __slots__ = ()

    # The constructor's arguments, which are also the JSON keys. `holds` may depend only on these.
    FIELDS: ClassVar[tuple[str, ...]] = ("cells",)
    # The name of the puzzle that has such clues, and their rule as it is printed for the player.
    PUZZLE_NAME: ClassVar[str] = ""
    PRINTED_RULE: ClassVar[str] = ""
    # Whether `holds` gives the same answer for every order of the digits.
    IS_UNORDERED: ClassVar[bool] = False
    # Whether it only restates other clues, so that a solver may leave it out.
    IS_IMPLIED: ClassVar[bool] = False

    cells: tuple[Cell, ...]

    def __init__(self, *values: object, **named: object) -> None:
        given = dict(zip(self.FIELDS, values, strict=False), **named)
        if given.keys() != set(self.FIELDS) or len(given) != len(values) + len(named):
            raise TypeError(f"{type(self).__name__} takes {', '.join(self.FIELDS)}")
        given["cells"] = as_cells(given["cells"])
        for name, value in given.items():
            object.__setattr__(self, name, _frozen(value, name))

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), self._values()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self._values()))})"

    def holds(self, digits: Sequence[int]) -> bool:
        """Whether these digits, in the order of `cells`, satisfy the clue."""
        raise NotImplementedError

    @property
    def label(self) -> str:
        """The clue as it is printed on the grid, such as `7+`."""
        return type(self).__name__

    @property
    def name(self) -> str:
        """How a sentence refers to this clue, such as `the 7+ cage at r1c1`."""
        return f"the {self.label} on {cell_names(self.cells)}"

    @classmethod
    def check_together(cls, clues: Sequence[Self], digits: Sequence[int]) -> None:
        """Raise a PuzzleError if these clues cannot stand in one puzzle with these digits."""


def _frozen(value: object, name: str) -> object:
    """Clues are keys of caches, so the lists that JSON gives become tuples."""
    if isinstance(value, list):
        return tuple(_frozen(item, name) for item in value)
    if not isinstance(value, Hashable):
        raise PuzzleError(f"a clue's {name} cannot be a {type(value).__name__}")
    return value
