"""The techniques that weigh whole lines: sums, products, prime factors and counts of a digit.

Every line holds each digit once, so a band of lines has a known total. What most of its parts take
limits what is left for the last one. For sums, players call this "innies and outies".
"""

from collections.abc import Iterator

from skycage.constraints.cage_totals import prime_exponents
from skycage.model import Cage, Cell
from skycage.reasoning.finding import Finding, Goal, Lead
from skycage.reasoning.phrasing import lines_name
from skycage.reasoning.position import Position
from skycage.reasoning.scanning import bands
from skycage.reasoning.techniques.band_balance import Balance, Measure
from skycage.reasoning.techniques.band_parts import cut_band
from skycage.reasoning.techniques.band_sentences import Weighing, sentences_of
from skycage.text.messages import Argument, Message


class BandTotal(Weighing):
    @classmethod
    def measures(cls, position: Position, lead: Lead) -> Iterator[Measure]:
        raise NotImplementedError

    @classmethod
    def gather(cls, position: Position, lead: Lead, goal: Goal) -> Finding:
        target, others, placed = cut_band(position, lead, goal)
        findings = []
        for measure in cls.measures(position, lead):
            balance = Balance(position, lead, goal, measure, target, others, placed)
            for argument in balance.arguments():
                findings.append(cls(**balance.evidence(argument)))
        return min(findings, key=Finding.effort) if findings[1:] else findings[0]

    def listed_cages(self) -> list[Cage]:
        """Not those whose target says what they weigh."""
        stated = {share.name for share in self.shares if share.label}
        return [cage for cage in super().listed_cages() if cage not in stated]

    def where(self) -> tuple[Argument, list[Cell]]:
        return lines_name(self.houses), sorted(cell for line in self.houses for cell in line.cells)

    def sentence(self) -> Message:
        return sentences_of(self)


class SumOfLines(BandTotal):
    SCANNER = staticmethod(bands.sums)

    @classmethod
    def measures(cls, position: Position, lead: Lead) -> Iterator[Measure]:
        yield Measure("sum", {digit: digit for digit in position.digits})


class ProductOfLines(BandTotal):
    """Counting the factors of one prime is often easier than multiplying."""

    SCANNER = staticmethod(bands.products)

    @classmethod
    def measures(cls, position: Position, lead: Lead) -> Iterator[Measure]:
        yield Measure("product", {digit: digit for digit in position.digits})
        for prime, exponents in prime_exponents(position.digits):
            weights = dict(zip(position.digits, exponents, strict=True))
            is_one_digit = sum(exponents) == 1 == weights.get(prime)
            yield Measure("count" if is_one_digit else "factors", weights, prime)


class DigitCount(BandTotal):
    SCANNER = staticmethod(bands.digit_counts)

    @classmethod
    def measures(cls, position: Position, lead: Lead) -> Iterator[Measure]:
        (counted,) = lead.digits
        yield Measure("count", {digit: int(digit == counted) for digit in position.digits}, counted)
