"""Sentences for the techniques that weigh whole lines."""

from collections.abc import Callable, Sequence
from math import prod
from typing import NamedTuple

from skycage.english import listing
from skycage.model import Cage
from skycage.reasoning.deduction import Deduction
from skycage.reasoning.techniques.bands import ARGUMENTS
from skycage.reasoning.wording.view import View, either, sentence, term


class Part(NamedTuple):
    """A cage's cells in the band, or a single cell, with the digits that they can hold."""

    name: str
    cells: set[int]
    cage: Cage | None
    is_whole: bool
    is_placed: bool
    digit_sets: list[tuple[int, ...]]

    def options(self, measure: Callable[[Sequence[int]], int]) -> list[int]:
        return sorted(set(map(measure, self.digit_sets)))


def band_name(view: View, step: Deduction) -> str:
    first, count = step.detail[:2]
    if count == 1:
        return view.house_name(first)
    kind, number = "rows" if first < view.size else "columns", first % view.size + 1
    return f"{kind} {number} {'and' if count == 2 else 'to'} {number + count - 1}"


def _parts(view: View, step: Deduction) -> tuple[Part, list[Part]]:
    """The part that the step narrows, and the others."""
    first, count, _, numbers, chosen, _ = step.detail
    band = {
        cell for house in view.houses[first : first + count] for cell in view.numbers(house.cells)
    }
    parts = []
    for number in numbers:
        cage = view.clues.cage(number) if number >= 0 else None
        cells = view.cells(number) if cage else [-1 - number]
        fillings = view.fillings(number) if cage else [(d,) for d in view.candidates(cells[0])]
        inside = [place for place, cell in enumerate(cells) if cell in band]
        names = view.names(cells[place] for place in inside)
        is_whole = len(inside) == len(cells)
        if cage and len(inside) > 1:
            names = cage.name if is_whole else f"the part {names} of the {cage.label} cage"
        digit_sets = sorted({tuple(sorted(f[place] for place in inside)) for f in fillings})
        is_placed = all(view.is_placed(cells[place]) for place in inside)
        parts.append(Part(names, band.intersection(cells), cage, is_whole, is_placed, digit_sets))
    return parts[chosen], parts[:chosen] + parts[chosen + 1 :]


def _known_shares(parts: Sequence[Part], op: str) -> tuple[list[str], int]:
    """Clauses for the parts whose sum or product is known, and what they make together."""
    fold, sign = (sum, "+") if op == "+" else (prod, "×")
    placed = [digit for part in parts if part.is_placed for digit in part.digit_sets[0]]
    stated = [
        p.cage for p in parts if not p.is_placed and p.is_whole and p.cage and p.cage.op == op
    ]
    clauses = []
    if stated:
        labels = f"the {listing(cage.label for cage in stated)} cage"
        total = fold(cage.target for cage in stated)
        clauses.append(f"{labels}s take {total}" if len(stated) > 1 else f"{labels} takes {total}")
    for part in parts:
        if not part.is_placed and part.cage not in stated:
            digits = either(sign.join(map(term, digits)) for digits in part.digit_sets[:4])
            shown = (
                f" ({digits})" if len(part.digit_sets) <= 4 and len(part.digit_sets[0]) > 1 else ""
            )
            clauses.append(f"{part.name} takes {part.options(fold)[0]}{shown}")
    if placed:
        shown = f" ({sign.join(map(term, placed))})" if len(placed) > 1 else ""
        subject = "the digits placed take" if shown else "the digit placed takes"
        clauses.append(f"{subject} {fold(placed)}{shown}")
    return clauses, fold(part.options(fold)[0] for part in parts)


def _remaining_share(
    step: Deduction, rest: int, own: list[int], others: dict[str, list[int]], op: str
) -> tuple[str, str]:
    """What the other undecided parts take, and what that leaves."""
    argument = ARGUMENTS[step.detail[5]]
    if argument == "bounds":
        least, most = (sum(map(extreme, others.values())) for extreme in (min, max))
        word, extreme, left = ("least", min, f"at most {rest - least}")
        if max(own) <= rest - least:
            word, extreme, left = ("most", max, f"at least {rest - most}")
        elif min(own) < rest - most:
            shares = listing(f"{name} takes {min(o)} to {max(o)}" for name, o in others.items())
            return shares, f"{rest - most} to {rest - least}"
        return listing(f"{name} takes at {word} {extreme(o)}" for name, o in others.items()), left
    if argument == "parity":
        kinds = ("an even amount", "an odd amount")
        shares = listing(
            f"{name} takes {kinds[o[0] % 2]} ({either(o)})" for name, o in others.items()
        )
        return shares, kinds[(rest - sum(o[0] for o in others.values())) % 2]
    totals = {int(op == "*")}
    for options in others.values():
        totals = {t + o if op == "+" else t * o for t in totals for o in options}
    fitting = [o for o in own if any((t + o if op == "+" else t * o) == rest for t in totals)]
    shares = listing(f"{name} takes {either(options)}" for name, options in others.items())
    return shares, f"only {either(fitting)} of the possible {either(own)}"


def total(view: View, step: Deduction) -> str:
    op = "*" if "product" in step.technique else "+"
    fold, count = sum if op == "+" else prod, step.detail[1]
    chosen, parts = _parts(view, step)
    whole = fold([fold(view.digits)] * count)
    verb = {"+": ("adds up", "add up"), "*": ("multiplies", "multiply")}[op][count > 1]
    sentences = [sentence(f"{band_name(view, step)} {verb} to {whole}")]
    clauses, known = _known_shares([part for part in parts if len(part.options(fold)) == 1], op)
    rest = whole - known if op == "+" else whole // known
    others = {part.name: part.options(fold) for part in parts if len(part.options(fold)) > 1}
    left = str(rest)
    if others:
        sentences += [sentence(f"{listing(clauses)}, which leaves {rest}")] if clauses else []
        shares, left = _remaining_share(step, rest, chosen.options(fold), others, op)
        clauses = [f"of that, {shares}"]
    sentences.append(sentence(f"{listing(clauses)}, which leaves {left} for {chosen.name}"))
    return " ".join([*sentences, _conclusion(view, step, chosen)])


def _conclusion(view: View, step: Deduction, chosen: Part) -> str:
    reaches_out = view.lost(step).keys() - chosen.cells
    because = f"To complete {chosen.cage.name}," if chosen.cage and reaches_out else "So"
    return f"{because} {view.outcome(step)}."


def digit_count(view: View, step: Deduction) -> str:
    count, digit = step.detail[1], view.digits[step.detail[2]]
    chosen, parts = _parts(view, step)

    def copies(digits: Sequence[int]) -> int:
        return digits.count(digit)

    def in_words(numbers: Sequence[int]) -> str:
        return either(("none", "one", "two", "three")[number] for number in numbers)

    holders = [part for part in parts if part.options(copies) != [0]]
    shares = [f"{part.name} has {in_words(part.options(copies))}" for part in holders]
    shares.append(f"the rest, apart from {chosen.name}, have none")
    totals = {0}
    for part in holders:
        totals = {total + option for total in totals for option in part.options(copies)}
    fitting = [option for option in chosen.options(copies) if count - option in totals]
    return (
        f"{sentence(f'{band_name(view, step)} need {in_words([count])} {digit}s')} "
        f"{sentence(listing(shares))} That leaves {in_words(fitting)} "
        f"for it. {_conclusion(view, step, chosen)}"
    )


def whole_line(view: View, step: Deduction) -> str:
    chosen, parts = _parts(view, step)

    def shown(digit_sets: Sequence[tuple[int, ...]]) -> str:
        return either(
            str(d[0]) if len(d) == 1 else "{" + ", ".join(map(str, d)) + "}" for d in digit_sets
        )

    taken: set[frozenset[int]] = {frozenset()}
    for part in parts:
        taken = {used.union(d) for used in taken for d in part.digit_sets if used.isdisjoint(d)}
    fitting = [d for d in chosen.digit_sets if any(used.isdisjoint(d) for used in taken)]
    shares = "; ".join(
        f"{part.name} holds {shown(part.digit_sets)}" for part in parts if not part.is_placed
    )
    return (
        f"In {band_name(view, step)}, {shares}. However these are fitted together with no digit "
        f"twice, they leave {chosen.name} only {shown(fitting)}. {_conclusion(view, step, chosen)}"
    )
