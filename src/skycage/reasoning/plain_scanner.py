"""The scanner for a technique that is written in plain Python."""

from collections.abc import Callable

from skycage.reasoning.facts import Is
from skycage.reasoning.finding import Finding
from skycage.reasoning.position import Position
from skycage.reasoning.scanning.fillings import Fillings
from skycage.reasoning.scanning.scanner import Scanner


class PlainScanner(Scanner):
    """Calls a technique's `find`, and records each finding that changes the grid as a deduction."""

    def __init__(
        self, fillings: Fillings, technique: type[Finding], position: Callable[[], Position]
    ) -> None:
        super().__init__(fillings, 1)
        self.technique = technique
        self.position = position

    def load(self) -> bool:
        return self.technique.applies_to(self.clues.puzzle)

    def scan(self) -> None:
        position = self.position()
        digits, size = position.digits, self.size
        for finding in self.technique.find(position):
            placements, removals = [], []
            for fact in finding.conclusions:
                number = fact.cell[0] * size + fact.cell[1]
                left = position.candidates[fact.cell]
                if isinstance(fact, Is) and fact.digit in left:
                    if fact.cell not in position.placed:
                        placements.append((number, digits.index(fact.digit)))
                elif lost := sum(1 << digits.index(d) for d in left if not fact.allows(d)):
                    removals.append((number, lost))
            if (placements or removals) and (deduction := self.offer(finding.size)):
                deduction.finding = finding
                deduction.placements, deduction.removals = placements, removals
                deduction.reads = [
                    (row * size + column, 1 << digits.index(digit))
                    for (row, column), digit in finding.premises(digits)
                ]
