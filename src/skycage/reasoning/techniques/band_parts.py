"""A band of lines, cut into the parts that its cages and its other cells have in it."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import TypeVar

from skycage.model import Cell
from skycage.reasoning.cage_table import CageTable, table_of
from skycage.reasoning.citing import union
from skycage.reasoning.facts import Combination, Fact, Is, OneOf
from skycage.reasoning.finding import Goal, Lead
from skycage.reasoning.position import Position
from skycage.text.messages import Argument, Message, listing

Option = TypeVar("Option")


class Part:
    """A whole cage, the empty cells that a cage has in the band, or one empty cell."""

    def __init__(self, table: CageTable, cells: list[Cell]) -> None:
        self.table = table
        self.cells = cells
        self.is_whole = table.clue is not None and len(cells) == len(table.cells)

    @property
    def name(self) -> Argument:
        if self.table.clue is None:
            return listing(self.cells)
        if self.is_whole:
            return self.table.clue
        return Message("name.cage_part", cells=listing(self.cells), cage=self.table.clue)

    def short_name(self, parts: Sequence["Part"]) -> Argument:
        """Enough to tell it from the other parts, once it has been named in full."""
        if not ((cage := self.table.clue) and self.is_whole):
            return listing(self.cells)
        labels = [part.table.clue.label for part in parts if part.table.clue]
        is_plain = labels.count(cage.label) == 1
        return Message("name.cage_by_label", [cage], label=cage.label) if is_plain else cage

    @cached_property
    def groups(self) -> dict[Combination, int]:
        """The digits that it can hold, each with the cage's fillings that have them there."""
        return self.table.grouped(self.cells)

    def options(self, measure: Callable[[Combination], Option], fillings: int) -> set[Option]:
        return {measure(digits) for digits, having in self.groups.items() if having & fillings}

    def with_options(
        self, measure: Callable[[Combination], Option], options: Collection[Option]
    ) -> int:
        """The fillings in which the part measures one of these options."""
        return union(having for digits, having in self.groups.items() if measure(digits) in options)

    def facts_for(self, fillings: int) -> list[Fact]:
        """Facts that leave it only these fillings, which include the live ones."""
        if self.table.clue is None and fillings != self.table.start:
            return [OneOf(self.cells[0], frozenset(self.table.left(fillings)[self.cells[0]]))]
        return self.table.facts_against(~fillings)


def cut_band(position: Position, lead: Lead, goal: Goal) -> tuple[Part, list[Part], tuple[Is, ...]]:
    """The part that the goal is about, the other parts, and the digits placed outside any part."""
    band = [cell for line in lead.houses for cell in line.cells]
    left, parts = dict.fromkeys(band), []
    for cage in lead.clues:
        inside = [cell for cell in cage.cells if cell in left]
        cells = inside if len(inside) == len(cage.cells) else position.empty(inside)
        if position.empty(cells) or not goal.lost.keys().isdisjoint(cage.cells):
            parts.append(Part(table_of(position, cage), cells))
            for cell in cells:
                del left[cell]
    parts += [Part(CageTable(position, None, [cell]), [cell]) for cell in position.empty(left)]
    placed = position.filled(left)
    target = next(part for part in parts if not goal.lost.keys().isdisjoint(part.table.cells))
    return target, [part for part in parts if part is not target], placed
