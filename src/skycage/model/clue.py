"""What every kind of clue provides. This is all that solving, explaining and auditing need."""

from collections.abc import Iterator, Sequence
from typing import Self

from skycage.model.frozen import Frozen
from skycage.model.grid import Cell


class Clue(Frozen):
    """A rule about the digits in some cells. Its `FIELDS` are its arguments and its JSON keys."""

    __slots__ = ()

    cells: tuple[Cell, ...]

    def __init__(self, *values: object) -> None:
        for name, value in zip(self.FIELDS, values, strict=True):
            object.__setattr__(self, name, value)

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), self._values()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self._values()))})"

    @property
    def name(self) -> str:
        """How a sentence refers to this clue, such as `the 7+ cage at r1c1`."""
        raise NotImplementedError

    @property
    def label(self) -> str:
        """The clue as it is printed, such as `7+`."""
        return self.name

    def holds(self, digits: Sequence[int]) -> bool:
        """Whether these digits, in the order of `cells`, satisfy the clue."""
        raise NotImplementedError

    def corrections(self, fillings: Sequence[Sequence[int]]) -> Iterator[tuple[int, Self]]:
        """Clues that this may be a misprint of, each after its distance from this one.

        `fillings` are digits for its cells that would suit the rest of the puzzle.
        """
        return iter(())

    @classmethod
    def check_together(cls, clues: Sequence[Self], digits: Sequence[int]) -> None:
        """Raise a PuzzleError if these clues cannot stand in one puzzle with these digits."""
