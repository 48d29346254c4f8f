"""The sentences of the techniques in `band_totals`."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import TYPE_CHECKING

from skycage.reasoning.facts import Is, OneOf, joined, say, sentence
from skycage.reasoning.finding import house_kind, lines_name
from skycage.reasoning.techniques.band_balance import Share
from skycage.reasoning.ways import term
from skycage.text.english import either, listing

if TYPE_CHECKING:
    from skycage.reasoning.techniques.band_totals import BandTotal

NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
PARITIES = ("an even amount", "an odd amount")
# A part's combinations are shown beside its weight if they are no more than this.
MOST_SHOWN = 4
MOST_REMAINDERS = 6


def total(found: "BandTotal") -> str:
    known = [share for share in found.shares if len(share.weights) == 1]
    varied = [share for share in found.shares if len(share.weights) > 1]
    clauses = _known_clauses(found, known)
    taken = found.measure.fold([found.measure.weigh(found.placed), *(s.weights[0] for s in known)])
    rest = found.total // taken if found.measure.kind == "product" else found.total - taken
    sentences = [_opening(found)]
    if varied and clauses and not _is_counted(found):
        sentences.append(f"{joined(clauses)}, which leaves {rest}")
        clauses = []
    clauses += [clause for share in varied if (clause := _varied_clause(found, share))]
    if _is_counted(found):
        clauses += _empty_handed(found)
    leaves = f"leaves {_left(found, rest, varied)} for {found.target}"
    sentences.append(f"{joined(clauses)}, which {leaves}" if clauses else f"that {leaves}")
    return " ".join(filter(None, [*map(sentence, sentences), _ending(found)]))


def _is_counted(found: "BandTotal") -> bool:
    """Whether most parts weigh nothing, so that only the others are listed."""
    return found.measure.kind in ("count", "factors")


def _amount(found: "BandTotal", numbers: Iterable[int]) -> str:
    return either(NUMBERS[n] if _is_counted(found) and 0 <= n < 10 else n for n in numbers)


def _opening(found: "BandTotal") -> str:
    band, s = lines_name(found.houses), "s" * (len(found.houses) == 1)
    number, subject = _amount(found, [found.total]), found.measure.subject
    factors = "factor" if found.total == 1 else "factors"
    return {
        "sum": f"{band} add{s} up to {number}",
        "product": f"{band} {'multiplies' if s else 'multiply'} to {number}",
        "count": f"{band} need{s} {number} {subject}" + "s" * (found.total > 1),
        "factors": f"the digits of {band} have {number} {factors} of {subject}",
    }[found.measure.kind]


def _known_clauses(found: "BandTotal", known: Sequence[Share]) -> list[str]:
    clauses = []
    if stated := [share for share in known if share.label]:
        weight = found.measure.fold(share.weights[0] for share in stated)
        cages = "cages take" if len(stated) > 1 else "cage takes"
        clauses.append(f"the {listing(share.label for share in stated)} {cages} {weight}")
    for share in known:
        if not share.label and (share.weights[0] or not _is_counted(found)):
            clauses.append(_takes(found, share, _amount(found, share.weights), share.combinations))
    placed = [d for d in found.placed if found.measure.weights[d] or not _is_counted(found)]
    if placed:
        amount = _amount(found, [found.measure.weigh(placed)])
        outside = " outside the cages counted" * found.has_counted_digits
        shown = f" ({_combinations(found, [placed])})" if len(placed) <= MOST_SHOWN else ""
        if len(placed) > 1:
            clauses.append(f"placed digits{outside} take {amount}{shown}")
        else:
            clauses.append(
                f"the {placed[0]} placed{outside} takes {amount}"
                if _is_counted(found)
                else f"a placed digit{outside} takes {amount}"
            )
    return clauses


def _varied_clause(found: "BandTotal", share: Share) -> str:
    least, most = share.weights[0], share.weights[-1]
    if found.argument == "least" and least == 0 and _is_counted(found):
        return ""
    amount, shown = {
        "least": (f"at least {_amount(found, [least])}", [least]),
        "most": (f"at most {_amount(found, [most])}", [most]),
        "range": (f"{least} to {most}", [least, most]),
        "parity": (PARITIES[least % 2], share.weights),
        "cases": (_amount(found, share.weights), share.weights),
    }[found.argument]
    return _takes(
        found, share, amount, [c for c in share.combinations if found.measure.weigh(c) in shown]
    )


def _combinations(found: "BandTotal", combinations: Sequence[Sequence[int]]) -> str:
    sign = {"sum": "+", "count": " with "}.get(found.measure.kind, "×")
    return either(sign.join(map(term, digits)) for digits in combinations)


def _takes(found: "BandTotal", share: Share, amount: str, shown: Sequence[Sequence[int]]) -> str:
    """`the 12× cage at r1c1 takes 7 (3+4, as row 1 has its 6)`."""
    is_telling = len(shown[0]) > 1 or found.argument == "parity" or found.measure.kind == "factors"
    notes = []
    if is_telling and len(shown) <= MOST_SHOWN and found.measure.kind != "count":
        notes.append(_combinations(found, shown))
    if share.reasons:
        notes.append(f"as {say(share.reasons)}")
    verb = "take" if share.cell_count > 1 else "takes"
    return f"{share.name} {verb} {amount}" + f" ({', '.join(notes)})" * bool(notes)


def _empty_handed(found: "BandTotal") -> list[str]:
    """A clause for the parts that have none of what is counted, if the argument needs that."""
    empty = [share for share in found.shares if share.weights == (0,)]
    if not empty or found.argument == "least":
        return []
    explained = [share for share in empty if share.reasons]
    clauses = [f"{share.name} can take none (as {say(share.reasons)})" for share in explained]
    return clauses + [f"of the rest only {found.target} can have any"] * (
        len(empty) > len(explained)
    )


def _left(found: "BandTotal", rest: int, varied: Sequence[Share]) -> str:
    most, least = (rest - sum(share.weights[end] for share in varied) for end in (0, -1))
    if found.argument == "cases":
        return _remainders(found, rest, varied)
    return {
        "exact": _amount(found, [rest]),
        "least": "none" if _is_counted(found) and not most else f"at most {_amount(found, [most])}",
        "most": f"at least {_amount(found, [least])}",
        "range": f"{least} to {most}",
        "parity": PARITIES[most % 2],
    }[found.argument]


def _remainders(found: "BandTotal", rest: int, varied: Sequence[Share]) -> str:
    """All that the cases leave if that is a short list, or else what the target can make of it."""
    taken = {found.measure.fold([])}
    for share in varied:
        taken = {found.measure.fold(pair) for pair in product(taken, share.weights)}
    if found.measure.kind == "product":
        left = sorted(rest // weight for weight in taken if rest % weight == 0)
    else:
        left = sorted(rest - weight for weight in taken if rest >= weight or found.left[0] < 0)
    if not found.ways:  # the target is one cell, so only digits count
        left = [weight for weight in left if weight in found.measure.weights.values()]
    is_short = len(left) <= MOST_REMAINDERS and set(found.left) <= set(left)
    return _amount(found, left) if is_short else f"only {_amount(found, found.left)}"


def _held(found: "BandTotal") -> str:
    """What the target can hold. That is easiest to see if the line's other digits are all named."""
    held = _combinations(found, found.held)
    parts = [found.held, *(share.combinations for share in found.shares)]
    is_named = all(len(part) == 1 for part in parts) and not any(s.label for s in found.shares)
    if is_named and not found.houses[1:] and not _is_counted(found):
        return f"the {house_kind(found.houses[0])} has only the digits {held} left"
    return f"only {held} fits there"


def _ending(found: "BandTotal") -> str:
    if found.subtraction:
        difference = ("−" if found.measure.kind == "sum" else "÷").join(
            map(term, found.subtraction)
        )
        band = lines_name(found.houses)
        return f"The rest of that cage is outside {band}, so {found.outcome} ({difference})."
    if found.ways and 0 < len(found.held) <= MOST_SHOWN:
        return found.ways.around(_held(found), found.conclusions)
    if found.ways:
        return found.ways.narrowed_to(found.conclusions)
    is_said = found.measure.kind in ("sum", "product") and found.argument == "exact"
    is_one_digit = isinstance(found.conclusions[0], Is | OneOf)
    return "" if is_said and is_one_digit else f"So {found.outcome}."
