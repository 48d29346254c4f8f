"""The record that every guess at a puzzle's fault shares."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from skycage.model import Cell, Clue
from skycage.text.messages import Message

AnyClue = TypeVar("AnyClue", bound=Clue)


class Mend(NamedTuple):
    """A way to undo one slip: the `printed` clues make way for the `meant` ones.

    `chance` says how readily the meant clues would turn into the printed ones. All kinds of slip
    use one scale, so that they can be ranked together. `cells` and `correction` are the suspect's.

    Mends with the same `advice` are alternatives within one suspect. They differ in their `choice`
    of a label, such as `32×`, and all those are given to the advice as its `labels`.
    """

    printed: tuple[Clue, ...]
    meant: tuple[Clue, ...]
    chance: float
    cells: tuple[Cell, ...]
    correction: dict[str, Any] | None
    advice: Message
    choice: str = ""


def all_but(clues: Sequence[AnyClue], removed: Iterable[Clue]) -> list[AnyClue]:
    """The other clues. They are told apart by identity, which is much faster than by value."""
    removed_ids = set(map(id, removed))
    return [clue for clue in clues if id(clue) not in removed_ids]
