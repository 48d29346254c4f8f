"""The techniques that work from the combinations of one cage."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, Self, cast

from skycage.english import cell_name, either, listing
from skycage.model import Cage, Cell
from skycage.reasoning.cage_table import CageTable, Combination, Ways, table_of, written
from skycage.reasoning.facts import Confined, Fact, Is, joined, placed_at, say, sentence
from skycage.reasoning.finding import Finding, Goal, Lead
from skycage.reasoning.position import Position
from skycage.reasoning.scanning import cages
from skycage.reasoning.techniques.singles import Single


class OneCellCage(Finding):
    SCANNER = cages.LastOfCage

    def share_of_step(self, size: int) -> float:
        return 0

    @classmethod
    def gather(cls, position: Position, lead: Lead, goal: Goal) -> Finding:
        return cls(conclusions=goal.as_placements(), clues=lead.clues)

    def sentence(self) -> str:
        return f"{self.outcome}, as its one-cell cage says."

    @classmethod
    def run_sentence(cls, run: Sequence[Finding]) -> str:
        if len(run) == 1:
            return run[0].sentence()
        return f"The one-cell cages give their digits: {listing(f.outcome for f in run)}."


@dataclass(frozen=True, kw_only=True)
class CageRemainder(Single):
    """The arithmetic allows the digit found, and any `rivals`, which the `obstacles` rule out."""

    SCANNER = cages.LastOfCage

    others: tuple[int, ...]
    rivals: tuple[int, ...]
    obstacles: tuple[Fact, ...]

    @classmethod
    def gather(cls, position: Position, lead: Lead, goal: Goal) -> Finding:
        table = table_of(position, lead.clues[0])
        ((cell, digit),) = goal.placed.items()
        obstacles = tuple(table.facts_against(table.against(goal)))
        return cls(
            conclusions=goal.as_placements(),
            facts=table.placed + obstacles,
            clues=lead.clues,
            others=tuple(fact.digit for fact in table.placed),
            rivals=tuple(rival for rival in table.left(table.start)[cell] if rival != digit),
            obstacles=obstacles,
        )

    def share_of_step(self, size: int) -> float:
        return 0.4 if self.rivals else 0.3

    def sentence(self) -> str:
        clue, digit = self.clues[0], self.placement.digit
        has = f"{clue.name} has {listing(self.others)}"
        if not self.rivals:
            made = written(clue, [*self.others, digit])
            # Without its result, `7−3` would seem to be how the digit is worked out.
            made += f"={cast(Cage, clue).target}" if "−" in made or "÷" in made else ""
            return sentence(f"{has}, so {self.outcome} ({made})")
        choices = sorted([digit, *self.rivals])
        needs = either(choices)
        if cast(Cage, clue).op == "?":
            needs += f" ({either(written(clue, [*self.others, choice]) for choice in choices)})"
        return sentence(f"{has} and needs {needs}; {say(self.obstacles)}, so {self.outcome}")


@dataclass(frozen=True, kw_only=True)
class CageCombinations(Finding):
    """Lists the combinations that are left. `Misfits` is used instead when that is shorter."""

    SCANNER = cages.Combinations

    ways: Ways

    @classmethod
    def gather(cls, position: Position, lead: Lead, goal: Goal) -> Finding:
        table = table_of(position, lead.clues[0])
        if not goal.placed and (unused := UnusedDigits.of(table, goal)):
            return unused
        ways = table.ways(table.against(goal))
        listed = cls(
            conclusions=goal.stated(ways.left),
            facts=ways.facts,
            clues=lead.clues,
            ways=ways,
            size=ways.considered,
        )
        if ways.considered <= Misfits.MOST or sum(map(len, goal.lost.values())) > Misfits.MOST:
            return listed
        return min(listed, Misfits.of(table, goal), key=Finding.effort)

    def sentence(self) -> str:
        return self.ways.leading_to(self.ways.can_only_be(), self.outcome, self.conclusions)


@dataclass(frozen=True, kw_only=True)
class UnusedDigits(Finding):
    """None of the cage's `combinations` has any of the `digits` to spare for its empty cells."""

    MOST_SHOWN = 3

    placed: tuple[Is, ...]
    digits: tuple[int, ...]
    combinations: tuple[Combination, ...]

    @classmethod
    def of(cls, table: CageTable, goal: Goal) -> Finding | None:
        digits = sorted({digit for lost in goal.lost.values() for digit in lost})
        if table.assumed or not table.clue or len(digits) > 2:
            return None
        # The placed digits are left out of the argument if it works without them.
        for placed, fillings in (((), table.fillings.all), (table.placed, table.start)):
            if not any(table.with_digit(digit, table.empty) & fillings for digit in digits):
                combinations = tuple(table.combinations(fillings))
                if not any(set(digits) & set(combination) for combination in combinations):
                    return cls(
                        conclusions=goal.as_losses(),
                        facts=placed,
                        clues=(table.clue,),
                        size=min(len(combinations), cls.MOST_SHOWN),
                        placed=placed,
                        digits=tuple(digits),
                        combinations=combinations,
                    )
        return None

    def share_of_step(self, size: int) -> float:
        return 1 / 3

    def cage(self) -> str:
        """The cage's name, and its combinations if they are few."""
        clue, is_few = self.clues[0], len(self.combinations) <= self.MOST_SHOWN
        notes = [either(written(clue, digits) for digits in self.combinations)] * is_few
        notes += [f"with {placed_at(self.placed)}"] if self.placed else []
        return clue.name + f" ({', '.join(notes)})" * bool(notes)

    def sentence(self) -> str:
        return self.run_sentence([self])

    @classmethod
    def run_sentence(cls, run: Sequence[Finding]) -> str:
        sentences = []
        for digits, group in groupby(cast(Sequence[Self], run), lambda found: found.digits):
            alike = list(group)
            cages = either(found.cage() for found in alike)
            outcome = say(loss for found in alike for loss in found.conclusions)
            sentences.append(f"No combination of {cages} has {either(digits)}, so {outcome}.")
        return " ".join(sentences)


class Misfit(NamedTuple):
    """With this digit in this cell, the cage's other empty cells would need one of `rests`."""

    cell: Cell
    digit: int
    rests: tuple[Combination, ...]


@dataclass(frozen=True, kw_only=True)
class Misfits(Finding):
    """Tries each digit that is to go, and shows what stands in the way of the rest of the cage."""

    GOES_BY_CASES = True
    MOST = 4

    placed: tuple[Is, ...]
    empty: tuple[Cell, ...]
    misfits: tuple[Misfit, ...]
    obstacles: tuple[Fact, ...]

    @classmethod
    def of(cls, table: CageTable, goal: Goal) -> Finding:
        misfits, unwanted = [], 0
        for cell, lost in sorted(goal.lost.items()):
            rests = table.grouped([other for other in table.empty if other != cell])
            for digit in sorted(lost):
                fillings = table.with_digit(digit, [cell])
                unwanted |= fillings
                needs = sorted(rest for rest, having in rests.items() if having & fillings)
                misfits.append(Misfit(cell, digit, tuple(needs)))
        obstacles = tuple(table.facts_against(unwanted))
        assert table.clue
        return cls(
            conclusions=goal.as_losses(),
            facts=table.placed + obstacles,
            clues=(table.clue,),
            placed=table.placed,
            empty=tuple(table.empty),
            misfits=tuple(misfits),
            obstacles=obstacles,
            size=sum(len(misfit.rests) or 1 for misfit in misfits) * max(1, len(table.empty) - 1),
        )

    def sentence(self) -> str:
        clue = self.clues[0]
        needs, impossible = [], []
        for cell in dict.fromkeys(misfit.cell for misfit in self.misfits):
            own = [misfit for misfit in self.misfits if misfit.cell == cell]
            if hopeless := [misfit.digit for misfit in own if not misfit.rests]:
                impossible.append(f"{either(hopeless)} in {cell_name(cell)}")
            if tried := [misfit for misfit in own if misfit.rests]:
                digits = either(misfit.digit for misfit in tried)
                needs.append(f"{digits} in {cell_name(cell)} would need {self._rests(cell, tried)}")
        start = f"In {clue.name}" + (f", with {placed_at(self.placed)}" if self.placed else "")
        if impossible:  # first, so that the obstacles follow what they are obstacles to
            needs.insert(0, f"no way to make the target has {either(impossible)}")
        but = f", but {say(self.obstacles)}" if self.obstacles else ""
        return f"{start}, {joined(needs)}{but}. So {self.outcome}."

    def _rests(self, cell: Cell, tried: Sequence[Misfit]) -> str:
        others = [other for other in self.empty if other != cell]
        rests = dict.fromkeys(rest for misfit in tried for rest in misfit.rests)
        if len(others) == 1:
            return f"{either(rest[0] for rest in rests)} in {cell_name(others[0])}"
        placed = [fact.digit for fact in self.placed]
        return either(
            dict.fromkeys(
                written(self.clues[0], [misfit.digit, *rest, *placed])
                for misfit in tried
                for rest in misfit.rests
            )
        )


class OtherClue(Finding):
    """The digits that a clue of any other kind still allows."""

    SCANNER = cages.OtherClues

    @classmethod
    def gather(cls, position: Position, lead: Lead, goal: Goal) -> Finding:
        table = table_of(position, lead.clues[0])
        ways = table.ways(table.against(goal))
        return cls(conclusions=goal.stated(ways.left), facts=ways.facts, clues=lead.clues)

    def sentence(self) -> str:
        known = f"{say(self.facts)}, so " if self.facts else ""
        return sentence(f"{known}{self.clues[0].name} means that {self.outcome}")


@dataclass(frozen=True, kw_only=True)
class Pointing(Finding):
    """Every way to fill a cage puts some `digits` in one line, so they leave the rest of it."""

    SCANNER = cages.Pointing

    ways: Ways
    digits: tuple[int, ...]

    @classmethod
    def gather(cls, position: Position, lead: Lead, goal: Goal) -> Finding:
        table = table_of(position, lead.clues[0])
        inside = table.inside(lead.houses[0])
        digits = sorted({digit for lost in goal.lost.values() for digit in lost})
        having_all = table.start
        for digit in digits:
            having_all &= table.with_digit(digit, inside)
        ways = table.ways(table.start & ~having_all)
        return cls(
            conclusions=goal.as_losses(),
            facts=ways.facts,
            clues=lead.clues,
            houses=lead.houses,
            ways=ways,
            digits=tuple(digits),
            size=ways.considered,
        )

    def sentence(self) -> str:
        puts = f"it puts {listing(self.digits)} in {self.houses[0].name}, and {self.outcome}"
        return self.ways.leading_to(self.ways.can_only_be(), puts)


@dataclass(frozen=True, kw_only=True)
class Claiming(Finding):
    """A line has its `digit` only inside a cage, so the cage's fillings without it are out."""

    SCANNER = cages.Claiming

    ways: Ways
    digit: int

    @classmethod
    def gather(cls, position: Position, lead: Lead, goal: Goal) -> Finding:
        table, (line,), (digit,) = table_of(position, lead.clues[0]), lead.houses, lead.digits
        inside = tuple(table.inside(line))
        ways = table.ways(table.against(goal), among=table.with_digit(digit, inside))
        return cls(
            conclusions=goal.stated(ways.left),
            facts=(Confined(line, digit, inside), *ways.facts),
            clues=lead.clues,
            houses=lead.houses,
            ways=ways,
            digit=digit,
            size=ways.considered,
        )

    def sentence(self) -> str:
        start = f"In {self.houses[0].name}, {self.digit} fits only in {self.clues[0].name}."
        return f"{start} {self.ways.narrowed_to(self.conclusions)}"
