"""Sentences for the techniques that need only the houses."""

from skycage.english import listing
from skycage.reasoning.deduction import Deduction
from skycage.reasoning.wording.view import View, either, sentence


def members(mask: int) -> list[int]:
    return [index for index in range(mask.bit_length()) if mask >> index & 1]


def last_cell(view: View, step: Deduction) -> str:
    (cell, rank), house = step.placements[0], view.houses[step.detail[0]]
    return sentence(f"{house.name} lacks only {view.digits[rank]}, which goes in {view.name(cell)}")


def naked_single(view: View, step: Deduction) -> str:
    cell, rank = step.placements[0]
    return f"{view.name(cell)} has only {view.digits[rank]} left."


def hidden_single(view: View, step: Deduction) -> str:
    (cell, rank), house = step.placements[0], view.houses[step.detail[0]]
    return f"In {house.name}, {view.digits[rank]} fits only in {view.name(cell)}."


def naked_subset(view: View, step: Deduction) -> str:
    house, places, digits = view.houses[step.detail[0]], *step.detail[1:]
    cells = view.names(view.numbers(house.cells[place] for place in members(places)))
    used = f"{cells} can only hold {listing(view.digits_in(digits))}, and so use them up"
    return f"In {house.name}, {used}: {view.outcome(step, as_losses=True)}."


def hidden_subset(view: View, step: Deduction) -> str:
    house, digits, places = view.houses[step.detail[0]], *step.detail[1:]
    cells = view.names(view.numbers(house.cells[place] for place in members(places)))
    fit = f"{listing(view.digits_in(digits))} fit only in {cells}, and so fill them"
    return f"In {house.name}, {fit}: {view.outcome(step, as_losses=True)}."


def fish_lines(step: Deduction) -> tuple[str, str]:
    group, lines, crossing = step.detail
    kinds = ("columns", "rows") if group & 1 else ("rows", "columns")
    base, cover = (listing(line + 1 for line in members(mask)) for mask in (lines, crossing))
    return f"{kinds[0]} {base}", f"{kinds[1]} {cover}"


def fish(view: View, step: Deduction) -> str:
    (base, cover), digit = fish_lines(step), view.digits[step.detail[0] >> 1]
    return (
        f"In {base}, {digit} fits only in {cover}. That uses up the {digit} of each of those "
        f"{cover.split()[0]}, so {view.outcome(step, as_losses=True)}."
    )


def chain(view: View, step: Deduction) -> str:
    def claim(candidate: int, verb: str = "is") -> str:
        cell, rank = divmod(candidate, view.size)
        return f"{view.name(cell)} {verb} {view.digits[rank]}"

    links = step.detail[0]
    consequences: list[str] = []
    for first, second, house in links:
        reason = (
            "its only other digit"
            if house < 0
            else f"the only other place in {view.houses[house].name}"
        )
        link = "so" if consequences else "then"
        consequences.append(f"{claim(first, 'is not')}, {link} {claim(second)} ({reason})")
    ends = either([claim(links[0][0]), claim(links[-1][1])])
    outcome = view.outcome(step, as_losses=True)
    return f"If {'; then '.join(consequences)}. So {ends}, and either way {outcome}."


def supposition(view: View, step: Deduction) -> str:
    return f"Suppose {view.placed(step.placements)}."


def empty_cell(view: View, step: Deduction) -> str:
    return f"Now {view.name(step.reads[0][0])} has no digit left."


def homeless_digit(view: View, step: Deduction) -> str:
    house, rank = step.detail
    return f"Now {view.houses[house].name} has no place left for {view.digits[rank]}."


def broken_clue(view: View, step: Deduction) -> str:
    clues = view.clues.members[step.clues[0]]
    cells = " ".join(map(view.choices, view.cells(step.clues[0])))
    return f"Now nothing fits {listing(clue.name for clue in clues)}, whose cells read [{cells}]."
