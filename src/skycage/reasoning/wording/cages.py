"""Sentences for the techniques that look at one or two cages."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations_with_replacement
from math import comb, prod

from skycage.english import listing
from skycage.reasoning.deduction import Deduction
from skycage.reasoning.wording.view import (
    Filling,
    View,
    combination,
    combinations,
    either,
    in_order,
    sentence,
    term,
)

# A longer list of fillings, in order, is harder to read than their combinations.
SHORT_LIST = 6


def one_cell(view: View, step: Deduction) -> str:
    return f"{view.placed(step.placements)}, as its one-cell cage says."


def remainder(view: View, step: Deduction) -> str:
    clue, (cell, rank) = view.clue(step.clues[0]), step.placements[0]
    others = [view.candidates(other)[0] for other in view.cells(step.clues[0]) if other != cell]
    place = view.cells(step.clues[0]).index(cell)
    rivals = [
        d
        for d in view.digits
        if d != view.digits[rank] and clue.holds([*others[:place], d, *others[place:]])
    ]
    ruled_out = f" and {view.name(cell)} cannot be {either(rivals)}" if rivals else ""
    made = combination(clue, [*others, view.digits[rank]])
    return sentence(
        f"{clue.name} has {listing(others)}{ruled_out}, so {view.placed(step.placements)} ({made})"
    )


def _circumstances(view: View, number: int, fillings: Sequence[Filling]) -> str:
    """What keeps a cage from the other combinations that make its target; empty if nothing does."""
    clue, cells = view.clue(number), view.cells(number)
    placed = {cell: view.candidates(cell)[0] for cell in cells if view.is_placed(cell)}
    facts = [f"{digit} in {view.name(cell)}" for cell, digit in placed.items()]
    if comb(view.size + len(cells), len(cells)) > 20_000:
        return f"with {listing([*facts, 'its candidates'])}, "
    repeats = min(len({r for r, _ in clue.cells}), len({c for _, c in clue.cells}))
    live = {tuple(sorted(filling)) for filling in fillings}
    offered = {digit for cell in cells if cell not in placed for digit in view.candidates(cell)}
    missing, unexplained = set[int](), False
    for rest in combinations_with_replacement(view.digits, len(cells) - len(placed)):
        digits = tuple(sorted([*rest, *placed.values()]))
        if digits not in live and max(Counter(digits).values()) <= repeats and clue.holds(digits):
            lacking = set(rest) - offered
            unexplained |= not lacking
            if lacking and not lacking & missing:
                missing.add(min(lacking))
    if unexplained:
        return _with_candidates(view, cells)
    facts += [f"no {either(sorted(missing))} left for the cage"] if missing else []
    return f"with {listing(facts)}, " if facts else ""


def _with_candidates(view: View, cells: Sequence[int]) -> str:
    """Name the candidates of those cells that have few."""
    few = [cell for cell in cells if len(view.candidates(cell)) <= min(4, view.size - 1)]
    alike = {
        view.choices(cell): [c for c in few if view.choices(c) == view.choices(cell)]
        for cell in few
    }
    facts = [f"{choices} in {view.names(group)}" for choices, group in alike.items()]
    if any(len(view.candidates(cell)) < view.size for cell in cells if cell not in few):
        facts.append("the candidates left in the rest" if few else "its candidates")
    return (
        f"with {', '.join(facts[:-1])}{', and ' * (len(facts) > 1)}{facts[-1]}, " if facts else ""
    )


def ways(view: View, number: int, fillings: Sequence[Filling], ordered: bool = False) -> str:
    """A clause that lists how a cage can be filled."""
    clue, cells = view.clue(number), view.cells(number)
    if ordered and len(fillings) <= SHORT_LIST:
        premise, listed = _with_candidates(view, cells), _by_cell(view, number, fillings)
    else:
        premise, listed = _circumstances(view, number, fillings), combinations(clue, fillings)
    return f"{premise}{clue.name} can only be {listed}"


def _by_cell(view: View, number: int, fillings: Sequence[Filling]) -> str:
    return f"({', '.join(map(view.name, view.cells(number)))}) = {in_order(fillings)}"


def _needs_order(view: View, step: Deduction, fillings: Sequence[Filling]) -> bool:
    """Whether a cell loses a digit that the cage's empty cells may still hold."""
    cells = view.cells(step.clues[0])
    held = {
        d for f in fillings for cell, d in zip(cells, f, strict=True) if not view.is_placed(cell)
    }
    return any(held.intersection(lost) for lost in view.lost(step).values())


def cage_combinations(view: View, step: Deduction) -> str:
    number = step.clues[0]
    fillings, cells, lost = view.fillings(number), view.cells(number), view.lost(step)
    ordered = _needs_order(view, step, fillings)
    if ordered and len(cells) == 2 and len(fillings) > SHORT_LIST:
        partners = [cell for cell in cells if cell not in lost or len(lost) == 2]
        known = listing(
            f"{view.name(cell)} is {either(view.candidates(cell))}" for cell in partners
        )
        return f"In {view.clue(number).name}, {known}, so {view.outcome(step)}."
    if ordered and len(fillings) > SHORT_LIST:
        return f"{sentence(ways(view, number, fillings))} {_misfits(view, step, fillings)}"
    return sentence(f"{ways(view, number, fillings, ordered)}, so {view.outcome(step)}")


def _misfits(view: View, step: Deduction, fillings: Sequence[Filling]) -> str:
    """Why a digit of some combination cannot stand in a certain cell."""
    multisets = sorted({tuple(sorted(filling)) for filling in fillings})
    cases = []
    for cell, lost in view.lost(step).items():
        for digit in lost:
            rests = [m[: m.index(digit)] + m[m.index(digit) + 1 :] for m in multisets if digit in m]
            if rests:
                needs = either("{" + ", ".join(map(str, rest)) + "}" for rest in rests)
                cases.append(f"{digit} in {view.name(cell)} would leave {needs}")
    if len(cases) > 3:
        return f"Whichever way these are laid on its candidates, {view.outcome(step)}."
    return (
        f"But {listing(cases)} for the other cells, whose candidates and lines do not allow that. "
        f"So {view.outcome(step)}."
    )


def factors(view: View, step: Deduction) -> str:
    cage = view.clues.cage(step.clues[0])
    placed = [
        view.candidates(cell)[0] for cell in view.cells(step.clues[0]) if view.is_placed(cell)
    ]
    rest = cage.target // prod(placed)
    lost = sorted({digit for digits in view.lost(step).values() for digit in digits})
    start = f"every digit of {cage.name} has to divide {rest}"
    if placed:
        start = f"{cage.name} has {listing(placed)}, which leaves a product of {rest}"
    divide = f"{listing(lost)} {'do' if len(lost) > 1 else 'does'} not divide {rest}"
    return f"{sentence(start)} But {divide}, so {view.outcome(step)}."


def bounds(view: View, step: Deduction) -> str:
    cage, (place, least, most) = view.clues.cage(step.clues[0]), step.detail
    cell = view.cells(step.clues[0])[place]
    lost = view.lost(step)[cell]
    limits, results = [], []
    for word, opposite, digits, applies in (
        ("least", "most", least, max(lost) > cage.target - sum(least)),
        ("most", "least", most, min(lost) < cage.target - sum(most)),
    ):
        if applies:
            shown = f"{'+'.join(map(term, digits))} = " if len(digits) > 1 else ""
            limits.append(f"at {word} {shown}{sum(digits)}")
            results.append(f"at {opposite} {cage.target - sum(digits)}")
    return (
        f"In {cage.name}, the cells other than {view.name(cell)} make {listing(limits)}. "
        f"That leaves {listing(results)}, so {view.outcome(step)}."
    )


def large_cage(view: View, step: Deduction) -> str:
    return (
        f"Even with the best digits left for the other cells of {view.clue(step.clues[0]).name}, "
        "all different within a line, some digits put its target out of reach: "
        f"{view.outcome(step, as_losses=True)}."
    )


def _places_in(view: View, number: int, line: int) -> list[int]:
    return [p for p, cell in enumerate(view.clue(number).cells) if cell in view.houses[line].cells]


def pointing(view: View, step: Deduction) -> str:
    number, (line, mask) = step.clues[0], step.detail
    digits, places = view.digits_in(mask), _places_in(view, number, line)
    beyond = [cell for place, cell in enumerate(view.cells(number)) if place not in places]
    beyond = [cell for cell in beyond if not view.is_placed(cell)]
    stays = not any(digit in view.candidates(cell) for cell in beyond for digit in digits)
    fillings = view.fillings(number)
    aside = f", and {view.names(beyond)} cannot be {either(digits)}" if beyond and stays else ""
    always = "That puts" if len({tuple(sorted(f)) for f in fillings}) == 1 else "Each way puts"
    if not stays and len(fillings) > SHORT_LIST:
        always = "Each way of laying that on its candidates puts"
    return (
        f"{sentence(ways(view, number, fillings, not stays) + aside)} {always} {listing(digits)} "
        f"in {view.houses[line].name}, so {view.outcome(step, as_losses=True)}."
    )


def claiming(view: View, step: Deduction) -> str:
    number, (line, rank) = step.clues[0], step.detail
    clue, digit, places = view.clue(number), view.digits[rank], _places_in(view, number, line)
    fillings = [f for f in view.fillings(number) if any(f[place] == digit for place in places)]
    left = combinations(clue, fillings)
    if _needs_order(view, step, fillings) and len(fillings) <= SHORT_LIST:
        left = _by_cell(view, number, fillings)
    return (
        f"In {view.houses[line].name}, {digit} fits only in {clue.name}. With {digit} in that line "
        f"the cage can only be {left}, so {view.outcome(step)}."
    )


def two_cages(view: View, step: Deduction) -> str:
    number, other = step.clues
    clue, rival = view.clue(number), view.clue(other)
    clashes = [
        (one, two, f"row {a[0] + 1}" if a[0] == b[0] else f"column {a[1] + 1}")
        for one, a in enumerate(clue.cells)
        for two, b in enumerate(rival.cells)
        if a[0] == b[0] or a[1] == b[1]
    ]
    fillings, partners = view.fillings(number), view.fillings(other)
    doomed = [
        f for f in fillings if all(any(f[i] == p[j] for i, j, _ in clashes) for p in partners)
    ]
    surviving = {tuple(sorted(f)) for f in fillings if f not in doomed}
    if any(tuple(sorted(f)) in surviving for f in doomed):
        choice = _by_cell(view, number, doomed)
    else:
        choice = combinations(clue, doomed)
    lines = sorted({line for _, _, line in clashes})
    all_shared = len(lines) == 1 and len({j for _, j, _ in clashes}) == len(rival.cells)
    return (
        f"{sentence(ways(view, other, partners, not all_shared))} In {clue.name}, {choice} would "
        f"clash with each of these in {either(lines)}, so {view.outcome(step)}."
    )
