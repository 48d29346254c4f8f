"""Fitting together all that the cages of one line can put in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from skycage.model import Cell
from skycage.reasoning.citing import union
from skycage.reasoning.facts import Combination, Fact, digit_sets, say, sentence
from skycage.reasoning.finding import Finding, Goal, Lead
from skycage.reasoning.position import Position
from skycage.reasoning.scanning import bands
from skycage.reasoning.techniques.band_parts import cut_band
from skycage.reasoning.ways import Ways


class Holding(NamedTuple):
    """A part of the line holds one of the `options`, for these `reasons`."""

    name: str
    short_name: str
    options: tuple[Combination, ...]
    reasons: tuple[Fact, ...] = ()


class Squeeze(NamedTuple):
    """With some digits used up, a part has only these `cases` left, and each leads to a squeeze."""

    name: str
    cases: tuple[tuple[Combination, "Squeeze"], ...]

    def length(self) -> int:
        return 1 + sum(onward.length() for _, onward in self.cases)

    def words(self) -> str:
        if not self.cases:
            return f"leaves nothing for {self.name}"
        if len(self.cases) == 1:
            digits, onward = self.cases[0]
            return f"leaves {digit_sets([digits])} for {self.name}, which {onward.words()}"
        cases = "; ".join(
            f"{digit_sets([digits])} {onward.words()}" for digits, onward in self.cases
        )
        return (
            f"leaves {digit_sets([digits for digits, _ in self.cases])} for {self.name} ({cases})"
        )


def _squeeze(used: set[int], parts: Sequence[Holding]) -> Squeeze | None:
    """Why the parts cannot all be filled without the used digits, or None if they can."""
    if not parts:
        return None
    fitting = {part: [o for o in part.options if used.isdisjoint(o)] for part in parts}
    part = min(parts, key=lambda part: len(fitting[part]))
    cases = []
    for digits in fitting[part]:
        onward = _squeeze(used.union(digits), [other for other in parts if other is not part])
        if onward is None:
            return None
        cases.append((digits, onward))
    return Squeeze(part.short_name, tuple(cases))


@dataclass(frozen=True, kw_only=True)
class WholeLine(Finding):
    """Each of the `refuted` choices for the `target` leaves no way to fill the other parts."""

    SCANNER = staticmethod(bands.digit_sets)
    GOES_BY_CASES = True

    holdings: tuple[Holding, ...]
    target: str
    refuted: tuple[tuple[Combination, Squeeze], ...]
    ways: Ways | None

    @classmethod
    def gather(cls, position: Position, lead: Lead, goal: Goal) -> Finding:
        target, others, _ = cut_band(position, lead, goal)
        unwanted = target.table.against(goal)
        doomed = sorted(target.options(tuple, unwanted & target.table.live))
        parts = {
            Holding(
                part.name,
                part.short_name([target, *others]),
                tuple(sorted(part.options(tuple, part.table.live))),
            ): part
            for part in others
        }
        needed = sorted(parts, key=lambda holding: -len(holding.options))
        for holding in list(needed):
            fewer = [other for other in needed if other is not holding]
            if all(_squeeze(set(digits), fewer) for digits in doomed):
                needed = fewer
        facts: list[Fact] = []
        holdings = []
        for holding in reversed(needed):
            part = parts[holding]
            reasons = part.facts_for(part.with_options(tuple, holding.options))
            facts += [*part.table.placed, *reasons]
            holdings.append(holding._replace(reasons=tuple(reasons if part.table.clue else ())))
        squeezes = [(digits, _squeeze(set(digits), needed)) for digits in doomed]
        refuted = tuple((digits, squeeze) for digits, squeeze in squeezes if squeeze)
        ways = None
        if target.table.clue:
            ways = target.table.ways(unwanted, ~union(target.groups[digits] for digits in doomed))
        clues = [part.table.clue for part in (target, *(parts[holding] for holding in needed))]
        return cls(
            conclusions=goal.stated(ways.left) if ways else goal.as_losses(),
            facts=(*facts, *(ways.facts if ways else ())),
            clues=tuple(clue for clue in clues if clue),
            houses=lead.houses,
            size=sum(squeeze.length() for _, squeeze in refuted)
            + len(holdings)
            + (ways.considered if ways else 0),
            holdings=tuple(holdings),
            target=target.name,
            refuted=refuted,
            ways=ways,
            listed=ways.listed if ways else None,
        )

    def where(self) -> tuple[str, list[Cell]]:
        return self.houses[0].name, list(self.houses[0].cells)

    def sentence(self) -> str:
        holds = "; ".join(
            f"{name} must hold {digit_sets(options)}" + (f" (as {say(reasons)})" if reasons else "")
            for name, _, options, reasons in self.holdings
        )
        sentences = [f"In {self.houses[0].name}, {holds}."] * bool(holds)
        for digits, squeeze in self.refuted:
            sentences.append(
                sentence(f"putting {digit_sets([digits])} in {self.target} {squeeze.words()}")
            )
        if not self.ways:
            return " ".join([*sentences, f"So {self.outcome}."])
        rest = self.ways.can_only_be(f"what is left for {self.ways.clue.name}")
        return " ".join([*sentences, self.ways.leading_to(rest, self.outcome, self.conclusions)])
