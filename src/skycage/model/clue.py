"""What cages, rim clues and the solver's implied equations have in common."""

from collections.abc import Sequence
from typing import ClassVar, Self

from skycage.model.frozen import Frozen
from skycage.model.grid import Cell
from skycage.text.messages import Message
from skycage.text.wording import in_english


class Clue(Frozen):
    """A condition on the digits in some cells."""

    __slots__ = ()

    # The constructor's arguments. `holds` may depend only on these.
    FIELDS: ClassVar[tuple[str, ...]] = ("cells",)
    # Whether it only restates other clues, so that a solver may leave it out.
    IS_IMPLIED: ClassVar[bool] = False

    cells: tuple[Cell, ...]

    def __init__(self, *values: object) -> None:
        for name, value in zip(self.FIELDS, values, strict=True):
            object.__setattr__(self, name, value)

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
        raise NotImplementedError

    @property
    def mention(self) -> Message:
        """How a sentence refers to this clue, such as `the 7+ cage at r1c1`."""
        raise NotImplementedError

    @property
    def name(self) -> str:
        return in_english(self.mention)
