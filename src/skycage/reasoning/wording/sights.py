"""Sentences for the techniques that look at rim clues."""

from collections.abc import Iterable, Sequence

from skycage.english import listing
from skycage.model import RimClue
from skycage.reasoning.deduction import Deduction
from skycage.reasoning.wording.view import Filling, View, either, sentence

# Beyond this many arrangements it is easier to try the one digit that fails.
SHORT_LIST = 8
STAIRCASE = "A tower near a clue has to leave enough taller ones to be seen behind it."


def _sight(view: View, step: Deduction) -> RimClue:
    return view.clues.sights(step.clues[0])[0]


def _amount(sight: RimClue, number: object) -> str:
    return f"a total height of {number}" if sight.sums else f"{number} tower{'s' * (number != 1)}"


def _rows(fillings: Iterable[Sequence[int]]) -> str:
    return either(f"[{' '.join(map(str, filling))}]" for filling in fillings)


def extreme_clue(view: View, step: Deduction) -> str:
    sight = _sight(view, step)
    reason = "only the tallest tower" if sight.target == 1 else "every tower, in rising order"
    return sentence(f"{sight.name} sees {reason}, so {view.outcome(step)}")


def facing_clues(view: View, step: Deduction) -> str:
    near, far = view.clues.sights(step.clues[0])
    return (
        f"In {near.line_name}, {near.target} towers up to the tallest and {far.target} from it on "
        f"need all {view.size} cells, so {view.outcome(step)}."
    )


def staircase(view: View, step: Deduction) -> str:
    sight, lost = _sight(view, step), view.lost(step)
    limits = [
        f"{view.name(cell)} is at most {view.digits[view.size - sight.target + distance]}"
        for distance, cell in enumerate(view.cells(step.clues[0]))
        if cell in lost
    ]
    forced = f", so {view.placed(step.placements)}" if step.placements else ""
    return f"For {sight.name}, {listing(limits)}{forced}."


def clue_of_two(view: View, step: Deduction) -> str:
    sight, tallest, lost = _sight(view, step), view.digits[-1], view.lost(step)
    first, *others = view.cells(step.clues[0])
    reach = next((p for p, cell in enumerate(others) if tallest in view.candidates(cell)), 0)
    facts = []
    if reach:
        facts.append(
            f"that includes {view.names(others[:reach])}, since the {tallest} is further off"
        )
    if lost.keys() - {first}:
        highest = max(digit for digit in view.candidates(first) if digit != tallest)
        facts.append(f"{view.name(first)} is {'at most ' * (not view.is_placed(first))}{highest}")
    front = view.name(first)
    rule = f"{sight.name} sees only {front} and the {tallest}, so {front} tops all between them"
    return " ".join([*map(sentence, [rule, *facts]), f"So {view.outcome(step)}."])


def _possible_sights(view: View, step: Deduction, cell: int, digit: int, exact: bool) -> set[int]:
    """With this digit in this cell, each amount that can be seen.

    Unless `exact`, hidden towers are not kept distinct, which can only add amounts.
    """
    sight = _sight(view, step)
    states = {(frozenset[int](), 0)}  # the digits so far, or only the tallest, and the amount seen
    for other in view.cells(step.clues[0]):
        choices = [digit] if other == cell else [d for d in view.candidates(other) if d != digit]
        following = set()
        for used, amount in states:
            for choice in set(choices) - used:
                seen = sight.worth(choice) if not used or choice > max(used) else 0
                kept = used | {choice}
                following.add((kept if exact else frozenset({max(kept)}), amount + seen))
        states = following
    return {amount for used, amount in states if view.digits[-1] in used}


def refutations(view: View, step: Deduction) -> str:
    """For each digit that goes, what the clue would see instead."""
    sight = _sight(view, step)
    cases = []
    for cell, lost in view.lost(step).items():
        by_result: dict[str, list[int]] = {}
        for digit in lost:
            amounts = _possible_sights(view, step, cell, digit, exact=False)
            if sight.target in amounts and view.size <= 12:
                amounts = _possible_sights(view, step, cell, digit, exact=True)
            if not amounts:
                result = "it could not be filled"
            elif max(amounts) < sight.target:
                result = f"it could show at most {_amount(sight, max(amounts))}, not {sight.target}"
            elif min(amounts) > sight.target:
                result = (
                    f"it would show at least {_amount(sight, min(amounts))}, not {sight.target}"
                )
            elif sight.target not in amounts:
                nearest = (
                    max(a for a in amounts if a < sight.target),
                    min(a for a in amounts if a > sight.target),
                )
                result = f"it could show {_amount(sight, either(nearest))}, but not {sight.target}"
            else:
                result = f"it could not show {_amount(sight, sight.target)}"
            by_result.setdefault(result, []).append(digit)
        cases += [
            f"with {either(digits)} in {view.name(cell)} {result}"
            for result, digits in by_result.items()
        ]
    return f"{_outlook(view, step)} {sentence('; '.join(cases))} So {view.outcome(step)}."


def _outlook(view: View, step: Deduction) -> str:
    sight = _sight(view, step)
    line = " ".join(view.choices(cell) for cell in view.cells(step.clues[0]))
    return f"From the {sight.side}, {sight.line_name} reads [{line}]."


def arrangements(view: View, step: Deduction) -> str:
    sight, tallest = _sight(view, step), view.digits[-1]
    fillings = view.fillings(step.clues[0], 2048)
    fronts = sorted({filling[: filling.index(tallest) + 1] for filling in fillings})
    if not 0 < len(fronts) <= SHORT_LIST:
        return refutations(view, step)
    reaches_behind = view.lost(step).keys() & set(
        view.cells(step.clues[0])[min(map(len, fronts)) :]
    )
    listed = (
        f"be {_rows(fillings)}"
        if reaches_behind and len(fillings) <= 4
        else f"begin {_rows(fronts)}"
    )
    return (
        f"{_outlook(view, step)} To show {_amount(sight, sight.target)} and hold every digit, "
        f"it can only {listed}, "
        f"so {view.outcome(step)}."
    )


def _line_ways(view: View, number: int) -> tuple[str, list[Filling]]:
    """A clause for a line's clues, and its arrangements from the top or the left."""
    sights = view.clues.sights(number)
    fillings = view.fillings(number, 2048)
    if sights[0].side in ("bottom", "right"):
        fillings = sorted(filling[::-1] for filling in fillings)
    shows = listing(f"{sight.target} from the {sight.side}" for sight in sights)
    return f"to show {shows}, {sights[0].line_name}", fillings


def both_ends(view: View, step: Deduction) -> str:
    line, fillings = _line_ways(view, step.clues[0])
    if 0 < len(fillings) <= 2 * SHORT_LIST:
        return sentence(f"{line} can only be {_rows(fillings)}, so {view.outcome(step)}")
    many = len(fillings) or "thousands of"
    return sentence(
        f"{line} has {many} arrangements, and in all of them {view.outcome(step, True)}"
    )


def two_lines(view: View, step: Deduction) -> str:
    (line, fillings), (other, partners) = (_line_ways(view, number) for number in step.clues)
    doomed = [f for f in fillings if all(any(map(int.__eq__, f, p)) for p in partners)]
    return (
        f"{sentence(f'{other} can only be {_rows(partners)}')} "
        f"{sentence(f'{line} could be {_rows(doomed)}, but that clashes with each of those')} "
        f"In its other arrangements {view.outcome(step)}."
    )
