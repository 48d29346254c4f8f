"""What follows from a rim clue alone, or from two that face each other, even on an empty line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self, cast

from skycage.model import Puzzle, RimClue
from skycage.reasoning.facts import AtMost, Is, IsNot, say, sentence
from skycage.reasoning.finding import Finding, Goal, Lead
from skycage.reasoning.position import Position
from skycage.reasoning.scanning import rim_clues
from skycage.text.english import cell_name, listing


@dataclass(frozen=True, kw_only=True)
class RimFinding(Finding):
    """`tallest` is the puzzle's largest digit."""

    tallest: int

    @property
    def clue(self) -> RimClue:
        return cast(RimClue, self.clues[0])


def counts_every_tower(puzzle: Puzzle) -> bool:
    """Whether the puzzle has rim clues of the classic kind, which most named rules assume."""
    return bool(puzzle.rim_clues) and puzzle.size > 2 and not (puzzle.sums or puzzle.parks)


class ExtremeClue(RimFinding):
    SCANNER = rim_clues.ExtremeClue

    def share_of_step(self, size: int) -> float:
        return 1 / 8 if self.clue.target == 1 else 1 / 4

    @classmethod
    def gather(cls, position: Position, lead: Lead, goal: Goal) -> Finding:
        return cls(conclusions=goal.as_placements(), clues=lead.clues, tallest=position.digits[-1])

    def sentence(self) -> str:
        sees = "only the tallest tower" if self.clue.target == 1 else "every tower, in rising order"
        return sentence(f"{self.clue.name} sees {sees}, so {self.outcome}")

    @classmethod
    def run_sentence(cls, run: Sequence[Finding]) -> str:
        ones = [found for found in run if isinstance(found, ExtremeClue) and found.clue.target == 1]
        if len(ones) < 2:
            return super().run_sentence(run)
        outcome = say(conclusion for found in ones for conclusion in found.conclusions)
        others = [found.sentence() for found in run if found not in ones]
        return " ".join([f"Each 1 on the rim sees only the tallest tower, so {outcome}.", *others])


class FacingClues(RimFinding):
    SCANNER = rim_clues.FacingClues

    @classmethod
    def gather(cls, position: Position, lead: Lead, goal: Goal) -> Finding:
        return cls(conclusions=goal.as_placements(), clues=lead.clues, tallest=position.digits[-1])

    def share_of_step(self, size: int) -> float:
        return 1 / 4

    def leads_on_to(self, following: Finding) -> bool:
        return isinstance(following, FacingClues)

    def sentence(self) -> str:
        near, far = cast(tuple[RimClue, RimClue], self.clues)
        place = near.cells.index(self.conclusions[0].cell) + 1
        return (
            f"The clues {near.target} and {far.target} of {near.line_name} share only the tallest "
            f"tower and so need all {len(near.cells)} cells. It is in cell {place} from the "
            f"{near.side}, so {self.outcome}."
        )

    @classmethod
    def run_sentence(cls, run: Sequence[Finding]) -> str:
        first, *others = cast(Sequence[Self], run)
        if not others:
            return first.sentence()
        lines = listing(found.clue.line_name for found in others)
        outcome = say(conclusion for found in others for conclusion in found.conclusions)
        return f"{first.sentence()} Likewise for those of {lines}: {outcome}."


class Staircase(RimFinding):
    """Behind a tower near the clue, enough taller ones must be left to make up the count."""

    SCANNER = rim_clues.Staircase

    def share_of_step(self, size: int) -> float:
        return 1 / 4

    @classmethod
    def gather(cls, position: Position, lead: Lead, goal: Goal) -> Finding:
        clue, digits = cast(RimClue, lead.clues[0]), position.digits
        bounds = tuple(
            AtMost(cell, digits[len(digits) - clue.target + distance])
            for distance, cell in enumerate(clue.cells)
            if cell in goal.lost
        )
        return cls(conclusions=bounds, clues=lead.clues, tallest=digits[-1])

    def sentence(self) -> str:
        return sentence(f"{self.clue.name} needs taller towers further on, so {self.outcome}")

    @classmethod
    def run_sentence(cls, run: Sequence[Finding]) -> str:
        if len(run) == 1:
            return run[0].sentence()
        bounds = "; ".join(f"for {found.clues[0].name}, {found.outcome}" for found in run)
        return f"Each clue needs enough taller towers further on: {bounds}."


class CluePair(RimFinding):
    """Where the second tallest tower stands when a 2 faces a 1, or another 2."""

    @classmethod
    def applies_to(cls, puzzle: Puzzle) -> bool:
        return counts_every_tower(puzzle)

    @classmethod
    def find(cls, position: Position) -> Iterator[Self]:
        *_, second, tallest = position.digits
        starting_at = {(clue.line_name, clue.cells[0]): clue for clue in position.puzzle.rim_clues}
        for clue in position.puzzle.rim_clues:
            facing = starting_at.get((clue.line_name, clue.cells[-1])) if clue.target == 2 else None
            if facing and facing.target == 1:
                yield cls(
                    conclusions=(Is(clue.cells[0], second),), clues=(clue, facing), tallest=tallest
                )
            elif facing and facing.target == 2 and clue.side in ("top", "left"):
                inner = tuple(IsNot(cell, frozenset([second])) for cell in clue.cells[1:-1])
                yield cls(conclusions=inner, clues=(clue, facing), tallest=tallest)

    @property
    def faces_one(self) -> bool:
        return cast(RimClue, self.clues[1]).target == 1

    def share_of_step(self, size: int) -> float:
        return 1 / 3

    def heads_run_with(self, later: Finding) -> bool:
        return isinstance(later, CluePair) and later.faces_one == self.faces_one

    def leads_on_to(self, following: Finding) -> bool:
        return self.heads_run_with(following)

    def sentence(self) -> str:
        return self.run_sentence([self])

    @classmethod
    def run_sentence(cls, run: Sequence[Finding]) -> str:
        pairs = cast(Sequence[Self], run)
        first, outcome = pairs[0], say(fact for pair in pairs for fact in pair.conclusions)
        if not first.faces_one:
            lines = listing(pair.clue.line_name for pair in pairs)
            (second,) = cast(IsNot, first.conclusions[0]).digits
            return (
                f"With a 2 at each end of {lines}, the {second} must stand at an end, or it "
                f"would be a third tower seen. So {outcome}."
            )
        hides = f"must hide all but the {first.tallest}"
        if pairs[1:]:
            return f"Next to a 2 that faces a 1, a tower {hides}, so {outcome}."
        tower = cast(Is, first.conclusions[0])
        return sentence(
            f"{first.clue.name} faces a clue of 1, so {cell_name(tower.cell)} {hides} "
            f"and is {tower.digit}"
        )
