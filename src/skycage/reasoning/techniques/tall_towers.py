"""Placing a tall tower: near a clue it would hide too many, so a line may have one place for it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self, cast

from skycage.english import cell_name, cell_names
from skycage.model import Cell, Puzzle, RimClue
from skycage.reasoning.facts import Confined, Is, joined
from skycage.reasoning.finding import Finding
from skycage.reasoning.position import Position

SIDE_WORDS = {"top": "above", "bottom": "below", "left": "on the left", "right": "on the right"}


def _height_limits(position: Position) -> dict[Cell, tuple[int, RimClue]]:
    """For each cell near a clue, the tallest tower that the staircase allows, and that clue."""
    if _height_limits not in position.layout.memo:
        limits: dict[Cell, tuple[int, RimClue]] = {}
        for clue in position.puzzle.rim_clues:
            heights = position.digits[-clue.target : -1]
            for cell, height in zip(clue.cells, heights, strict=False):
                if cell not in limits or height < limits[cell][0]:
                    limits[cell] = height, clue
        position.layout.memo[_height_limits] = limits
    return cast(dict[Cell, tuple[int, RimClue]], position.layout.memo[_height_limits])


@dataclass(frozen=True, kw_only=True)
class TallTower(Finding):
    """All the places of a digit in a line but one are `too_near` to some clue."""

    placement: Is
    too_near: tuple[tuple[Cell, RimClue], ...]

    @classmethod
    def applies_to(cls, puzzle: Puzzle) -> bool:
        return bool(puzzle.rim_clues) and not puzzle.sums

    @classmethod
    def find(cls, position: Position) -> Iterator[Self]:
        limits = _height_limits(position)
        barred = {
            (line, digit)
            for cell, (height, _) in limits.items()
            for digit in position.candidates[cell]
            if digit > height
            for line in (cell[0], len(position.digits) + cell[1])
        }
        for number, digit in sorted(barred):
            line = position.puzzle.houses[number]
            places = position.places(digit, line.cells)
            allowed = [cell for cell in places if cell not in limits or digit <= limits[cell][0]]
            if len(allowed) == 1:
                too_near = tuple((cell, limits[cell][1]) for cell in places if cell != allowed[0])
                yield cls(
                    conclusions=(Is(allowed[0], digit),),
                    facts=(Confined(line, digit, places),),
                    clues=tuple(dict.fromkeys(clue for _, clue in too_near)),
                    houses=(line,),
                    size=len(too_near),
                    placement=Is(allowed[0], digit),
                    too_near=too_near,
                )

    def where(self) -> tuple[str, list[Cell]]:
        return self.houses[0].name, list(self.houses[0].cells)

    def sentence(self) -> str:
        cells_by_clue: dict[str, list[Cell]] = defaultdict(list)
        for cell, clue in self.too_near:
            cells_by_clue[f"the {clue.target} {SIDE_WORDS[clue.side]}"].append(cell)
        reasons: list[str] = []
        for name, cells in cells_by_clue.items():
            verb = "" if reasons else " it would hide too many"
            reasons.append(f"in {cell_names(cells, 'or')}{verb} from {name}")
        digit, home = self.placement.digit, cell_name(self.placement.cell)
        return f"In {self.houses[0].name}, the {digit} goes in {home}: {joined(reasons)}."
