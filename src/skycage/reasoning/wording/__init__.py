"""Deductions in sentences that a player can check on paper."""

from collections.abc import Callable

from skycage.english import listing
from skycage.model.grid import Cell
from skycage.reasoning.deduction import Deduction
from skycage.reasoning.wording import bands, cages, latin, sights
from skycage.reasoning.wording.view import View


def narrate(view: View, step: Deduction, is_first: bool = True) -> str:
    """Word a step before it is applied. `is_first` is false within a run of like steps."""
    opening = f"{sights.STAIRCASE} " if step.technique == "staircase" and is_first else ""
    return opening + WRITERS[step.technique](view, step)


def _trial(view: View, step: Deduction) -> str:
    lines = []
    with view.reasoner.supposing():
        for link in step.chain:
            lines.append(narrate(view, link).replace("\n", "\n  "))
            view.pencil.apply(link)
    return "\n- ".join(lines) + f"\nSo {view.outcome(step, as_losses=True)}."


def place_of(view: View, step: Deduction) -> tuple[str, list[Cell]]:
    """Where to look for a step, in words and in cells, without giving it away."""
    writer = WRITERS[step.technique]
    if writer in (bands.total, bands.digit_count, bands.whole_line):
        first, count = step.detail[:2]
        houses = view.houses[first : first + count]
        return bands.band_name(view, step), [cell for house in houses for cell in house.cells]
    if writer in (latin.last_cell, latin.hidden_single, latin.naked_subset, latin.hidden_subset):
        return view.house_name(step.detail[0]), list(view.houses[step.detail[0]].cells)
    if writer is latin.fish:
        return latin.fish_lines(step)[0], [view.position(cell) for cell, _ in step.reads]
    if step.clues and not step.chain:
        clues = [clue for number in step.clues for clue in view.clues.members[number]]
        return listing(clue.name for clue in clues), [c for clue in clues for c in clue.cells]
    cell = (step.removals if step.chain else step.reads)[0][0]
    return view.name(cell), [view.position(cell)]


WRITERS: dict[str, Callable[[View, Deduction], str]] = {
    "last-cell": latin.last_cell,
    "naked-single": latin.naked_single,
    "hidden-single": latin.hidden_single,
    **dict.fromkeys(("naked-pair", "naked-triple", "naked-quad"), latin.naked_subset),
    **dict.fromkeys(("hidden-pair", "hidden-triple", "hidden-quad"), latin.hidden_subset),
    **dict.fromkeys(("x-wing", "swordfish", "jellyfish"), latin.fish),
    "chain": latin.chain,
    "one-cell-cage": cages.one_cell,
    "cage-remainder": cages.remainder,
    "cage-combinations": cages.cage_combinations,
    "cage-factors": cages.factors,
    "cage-bounds": cages.bounds,
    "large-cage": cages.large_cage,
    "pointing": cages.pointing,
    "claiming": cages.claiming,
    "two-cages": cages.two_cages,
    **dict.fromkeys(("line-total", "band-total", "line-product", "band-product"), bands.total),
    "digit-count": bands.digit_count,
    "whole-line": bands.whole_line,
    "extreme-clue": sights.extreme_clue,
    "facing-clues": sights.facing_clues,
    "staircase": sights.staircase,
    "clue-of-two": sights.clue_of_two,
    "sight-bounds": sights.refutations,
    "sight-arrangements": sights.arrangements,
    "both-ends": sights.both_ends,
    "two-lines": sights.two_lines,
    "trial": _trial,
    "supposition": latin.supposition,
    "empty-cell": latin.empty_cell,
    "homeless-digit": latin.homeless_digit,
    "broken-clue": latin.broken_clue,
}
