"""The techniques that set a cage against another cage, or against one cell."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from skycage.english import cell_name, either
from skycage.model import Cell, Clue, House, Puzzle
from skycage.reasoning.cage_table import (
    CageTable,
    Combination,
    Ways,
    table_of,
    written,
)
from skycage.reasoning.citing import union
from skycage.reasoning.facts import CellFact, Fact, IsNot, OneOf, because, denied, say, sentence
from skycage.reasoning.finding import Finding, Goal, Lead
from skycage.reasoning.position import Position
from skycage.reasoning.scanning import cages
from skycage.reasoning.techniques.cages import CageCombinations

# A cage is set against a cell only while it has at most this many fillings.
MAX_FILLINGS = 100

# For each line that two cages share, digits that one of them would put in it.
Demand = dict[House, Combination]


@dataclass(frozen=True, kw_only=True)
class TwoCages(Finding):
    """Some choices for the first cage would take digits that the second, the `rival`, needs.

    `doomed` are the combinations of those choices, and `clashing` the digits that they take in each
    line. `obstacles` rule out the first cage's other choices that go against the conclusion.
    So the candidates in `tried` lead to a clash, and those in `unfillable` to no filling at all.
    """

    SCANNER = cages.TwoCages

    rival: Ways
    obstacles: tuple[Fact, ...]
    doomed: tuple[Combination, ...]
    clashing: dict[House, list[int]]
    tried: tuple[CellFact, ...]
    unfillable: tuple[CellFact, ...]

    @classmethod
    def gather(cls, position: Position, lead: Lead, goal: Goal) -> Finding:
        table, other = (table_of(position, clue) for clue in lead.clues)
        lines = [
            line
            for line in position.puzzle.houses[: 2 * position.puzzle.size]
            if _inside(table, line) and _inside(other, line)
        ]
        unwanted = union(
            table.with_digit(digit, [cell]) for cell, lost in goal.lost.items() for digit in lost
        )
        demands = [(d, f & unwanted) for d, f in _demands(table, lines) if f & unwanted]

        def compatible(demand: Demand) -> int:
            """The rival's fillings that could stand beside a demand."""
            clashes = (other.with_digit(d, _inside(other, h)) for h in lines for d in demand[h])
            return other.start & ~union(clashes)

        rival = other.ways(union(compatible(d) for d, fillings in demands if fillings & table.live))
        clashing = union(fillings for d, fillings in demands if not compatible(d) & rival.allowed)
        obstacles = table.facts_against(unwanted & ~clashing)
        doomed = table.allowed_by(obstacles, unwanted & table.start)
        if not doomed:  # what is wanted of this deduction needs no second cage
            alone = CageCombinations.gather(position, lead._replace(clues=lead.clues[:1]), goal)
            return replace(alone, special_case="cage-combinations")
        taken = {
            line: [
                digit
                for digit in position.digits
                if table.with_digit(digit, _inside(table, line)) & doomed
                and other.with_digit(digit, _inside(other, line)) & rival.allowed
            ]
            for line in lines
        }
        used = table.left(doomed)
        return cls(
            tried=Goal({c: lost & {*used[c]} for c, lost in goal.lost.items()}, {}).as_losses(),
            unfillable=Goal(
                {c: lost - {*used[c]} for c, lost in goal.lost.items()}, {}
            ).as_losses(),
            conclusions=goal.as_losses(),
            facts=(*rival.facts, *table.placed, *obstacles),
            clues=lead.clues,
            rival=rival,
            obstacles=tuple(obstacles),
            doomed=tuple(table.combinations(doomed)),
            clashing={line: digits for line, digits in taken.items() if digits},
            size=rival.considered
            + (rival.allowed.bit_count() * doomed.bit_count()) // 2
            + 2 * len(obstacles),
        )

    def sentence(self) -> str:
        cage, rival = self.clues[0], self.rival
        supposed = denied(self.tried)
        needs = rival.can_only_be()
        needs += f"; {say(rival.placing_facts)}" if rival.placing_facts else ""
        ways = either(written(cage, digits) for digits in self.doomed)
        would = because(self.obstacles, f"putting {supposed} would make {cage.name} {ways}")
        would += (
            f", and it cannot be made at all with {denied(self.unfillable)}"
            if self.unfillable
            else ""
        )
        taken = either(f"the {either(d)} of {line.name}" for line, d in self.clashing.items())
        return (
            f"{sentence(needs)} {sentence(would)} The two cages would then clash over {taken}, "
            f"so {self.outcome}."
        )


def _inside(table: CageTable, line: House) -> list[Cell]:
    return [cell for cell in table.cells if cell in line.cells]


def _demands(table: CageTable, lines: Sequence[House]) -> list[tuple[Demand, int]]:
    """Each thing that a cage could put in these lines, with the fillings that do."""
    demands: list[tuple[Demand, int]] = [({}, table.start)]
    for line in lines:
        groups = table.grouped(_inside(table, line))
        demands = [
            ({**demand, line: digits}, fillings & having)
            for demand, fillings in demands
            for digits, having in groups.items()
            if fillings & having
        ]
    return demands


@dataclass(frozen=True, kw_only=True)
class CageAndCell(Finding):
    """A cell has two digits left, and a cage puts one of them in its line. That uses up both."""

    cell: Cell
    pair: frozenset[int]
    # Only a finding that is going to be told needs this, so `narrowed` works it out.
    ways: Ways | None = None

    @classmethod
    def applies_to(cls, puzzle: Puzzle) -> bool:
        return bool(puzzle.cages)

    @classmethod
    def find(cls, position: Position) -> Iterator[Self]:
        candidates, cage_at = position.candidates, position.layout.cage_at
        for line in position.puzzle.houses[: 2 * position.puzzle.size]:
            parts: dict[Cell, list[Cell]] = defaultdict(list)  # by the first cell of their cage
            for cell in position.empty(line.cells):
                if cell in cage_at:
                    parts[cage_at[cell].cells[0]].append(cell)
            for cell in line.cells:
                for first, part in parts.items() if len(candidates[cell]) == 2 else ():
                    if len(part) > 1 and cell not in part:
                        yield from cls._with(position, line, cell, cage_at[first])

    @classmethod
    def _with(cls, position: Position, line: House, cell: Cell, cage: Clue) -> Iterator[Self]:
        candidates, pair = position.candidates, position.candidates[cell]
        holders = [other for other in line.cells if other != cell and candidates[other] & pair]
        victims = [other for other in holders if other not in cage.cells]
        if not victims or len(holders) == len(victims):
            return
        inside = [place for place, other in enumerate(cage.cells) if other in line.cells]
        left = [candidates[other] for other in cage.cells]
        # It is enough to look for one filling that has neither digit in the line.
        without = [
            digits - pair if place in inside else digits for place, digits in enumerate(left)
        ]
        if position.layout.fillings((cage,), without, 1) == [] and (
            fillings := position.layout.fillings((cage,), left, MAX_FILLINGS)
        ):
            yield cls(
                conclusions=tuple(IsNot(victim, pair) for victim in victims),
                facts=tuple(OneOf(other, candidates[other]) for other in (cell, *cage.cells)),
                clues=(cage,),
                houses=(line,),
                cell=cell,
                pair=pair,
                size=len({tuple(sorted(filling)) for filling in fillings}),
            )

    def narrowed(self, position: Position, goal: Goal) -> Finding:
        table = table_of(position, self.clues[0])
        ways = table.ways(_lacking(table, self.houses[0], self.pair))
        facts = (OneOf(self.cell, self.pair), *ways.facts)
        return replace(self, conclusions=goal.as_losses(), facts=facts, ways=ways)

    def sentence(self) -> str:
        assert self.ways
        pair = either(sorted(self.pair))
        uses = self.ways.leading_to(
            self.ways.can_only_be(), f"it uses {pair} in {self.houses[0].name}"
        )
        return (
            f"{uses} {cell_name(self.cell)} can only be {pair} and takes the other, "
            f"so {self.outcome}."
        )


def _lacking(table: CageTable, line: House, pair: frozenset[int]) -> int:
    """The fillings that put neither of two digits in the line."""
    return table.start & ~union(table.with_digit(digit, _inside(table, line)) for digit in pair)
