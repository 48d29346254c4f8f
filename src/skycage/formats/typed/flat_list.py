"""Towers as 4n numbers: side after side (rush01), or clockwise in brackets (Codewars).

The list may stand in a command line or a statement of a program.
"""

import re
from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from skycage.formats.draft import EMPTY_MARKS, EMPTY_MARKS_OR_ZERO, Draft
from skycage.formats.lines import Line, Token, Window
from skycage.formats.notation import Notation, is_size_header
from skycage.formats.words.sentences import ASIDE
from skycage.formats.writing import rim_numbers
from skycage.model import MAX_SIZE, SIDES, Puzzle

SHORTEST_LIST = 12  # the rim of a 3x3 grid
SIDE_BY_SIDE, CLOCKWISE = "rush01", "codewars"
OTHER_ORDER = {SIDE_BY_SIDE: CLOCKWISE, CLOCKWISE: SIDE_BY_SIDE}
ORDERS = {SIDE_BY_SIDE: "as top, bottom, left, right", CLOCKWISE: "clockwise from the top left"}
_EFFECTS = {SIDE_BY_SIDE: "reads them side by side", CLOCKWISE: "reads them clockwise"}
# What may come before the numbers: up to an opening bracket, or else a command such as ./rush-01.
_OPENING = r" *(?:[^=]{1,60}=[^=\d]{0,30}?|[^=\d]{0,60}?)[\[({](?= *(?:[0-9]|$))"
_COMMAND = r" *(?:[$%>] +)?(?:\.?/\S+|rush\S*|a\.out|[A-Za-z ]{1,30}[:=])(?= )"
_CLOSING = r"[\])}]"
_INNER_LIST = r"(?<=[\[({])[^][(){}]+(?=[\])}])"

Clue = TypeVar("Clue")


def span(window: Window) -> int:
    """One line that is mostly numbers, or the lines up to a closing bracket."""
    text = window.text(0)
    if re.search(ASIDE, text[:80]):
        return 0
    if not (opening := re.match(_OPENING, text)):
        command = re.match(_COMMAND, text)
        words = text[command.end() if command else 0 :].partition("|")[0].split()
        return int(len(words) >= 8 and 4 * sum(map(str.isdigit, words)) > 3 * len(words))
    count, text = 1, text[opening.end() :]
    numbers = len(text.split())
    while not re.search(_CLOSING, text) and count < 4 * MAX_SIZE + 2:
        text = window.text(count)
        if not text or text[0] not in "0123456789])}":
            break
        count, numbers = count + 1, numbers + len(text.split())
    has_prefix = opening.end() > 1
    is_remark = not numbers or (has_prefix and (numbers < 8 or re.search("[A-Za-z]{2}", text)))
    has_two_openings = re.search(r"[\[({] *[\[({] *$", opening[0])
    is_nested = has_two_openings and re.search(rf"{_CLOSING}.*[0-9]", text)
    return 0 if is_remark or is_nested else count


def read(draft: Draft, lines: Sequence[Line], order: str = "") -> None:
    """Unless the `order` is given, a list in brackets is taken clockwise."""
    opening = re.match(_OPENING, lines[0].text)
    if opening and not re.search(rf"{_CLOSING}\.?$", lines[-1].text):
        cause = "the list is cut short: its bracket is not closed"
        raise lines[-1].error(cause, len(lines[-1].text))
    before = opening or re.match(_COMMAND, lines[0].text)
    tokens = [
        token
        for line in lines
        for token in line.tokens(r"\| *[a-z].*|(?<=[\])}])\.|[^\s\[\](){}]+")
        if not (before and line is lines[0] and token.column <= before.end())
    ]
    # A pipe into another command, or Prolog's full stop, may follow.
    if tokens and (tokens[-1].text[0] == "|" or (opening and lines[-1].text[-1] == ".")):
        tokens.pop()
    if len(tokens) % 4 or not tokens:
        cause = f"there have to be 4 numbers per line of the grid, and this has {len(tokens)}"
        raise lines[0].error(f"{cause} in all; write 0 where there is no clue")
    if not order:
        order = draft.guessed_order = CLOCKWISE if opening else SIDE_BY_SIDE
        other = OTHER_ORDER[order]
        draft.assume(f"clues were taken {ORDERS[order]}", other, _EFFECTS[other])
    _set_rim(draft, tokens, order)


def _set_rim(draft: Draft, tokens: list[Token], order: str) -> None:
    draft.set_size(len(tokens) // 4, tokens[0].line)
    sides = sides_of(tokens, order)
    draft.set_rims([token for side in SIDES for token in sides[side]], EMPTY_MARKS_OR_ZERO)


def sides_of(clues: Sequence[Clue], order: str) -> dict[str, Sequence[Clue]]:
    """The sides of a list in this order, each from left to right or from top to bottom."""
    size = len(clues) // 4
    parts = [clues[n * size : (n + 1) * size] for n in range(4)]
    if order == CLOCKWISE:
        top, right, bottom, left = parts
        parts = [top, bottom[::-1], left[::-1], right]
    return dict(zip(SIDES, parts, strict=True))


def reordered(puzzle: Puzzle, order: str) -> Puzzle:
    """The puzzle that a flat list gives in this order, if it gave `puzzle` in the other."""
    clues = rim_numbers(puzzle)
    if order == SIDE_BY_SIDE:
        top, bottom, left, right = sides_of(clues, SIDE_BY_SIDE).values()
        clues = [*top, *right, *bottom[::-1], *left[::-1]]
    return puzzle.replace(**sides_of(clues, order))


def _four_groups(window: Window) -> tuple[list[Token], int]:
    """The clues in four lines or four inner lists of equal length, and the lines that they take."""
    start = int(is_size_header(window.text(0)))
    first = window.text(start)[:1000]
    is_nested = len(re.findall(_INNER_LIST, first)) == 4
    if not re.match(r"[-._0-9]|(?:[\w ]{1,40}= *)?[\[({]", first) or re.search(ASIDE, first):
        return [], 0
    lines = window.lines(start + (1 if is_nested else 4))[start:]
    pattern = _INNER_LIST if is_nested else r"(?:(?<=[\[({])|^)[^][(){}=]+[])} ]*$"
    groups = [group.tokens(r"[^])} ]+") for line in lines for group in line.tokens(pattern)]
    clues = [clue for group in groups for clue in group]
    fits = all(c.text in EMPTY_MARKS or (c.text.isdigit() and len(c.text) < 3) for c in clues)
    if (
        len(groups) == 4
        and fits
        and len(clues) >= SHORTEST_LIST
        and len(set(map(len, groups))) == 1
    ):
        return clues, start + len(lines)
    return [], 0


def _span_of_groups(window: Window) -> int:
    return _four_groups(window)[1]


def _refuse_groups(draft: Draft, lines: Sequence[Line]) -> None:
    clues = _four_groups(Window(lines))[0]
    example = " ".join(clue.text for clue in clues[: len(clues) // 4])
    raise clues[0].line.error(
        "these look like the four sides of a Towers rim, but the order of the sides is unknown; "
        f"label each line with top:, bottom:, left: or right:, as in top: {example}"
    )


def _span_of_either(window: Window) -> int:
    """With the order named, four groups are a list too, unless each is a whole list."""
    clues, count = _four_groups(window)
    return count if 0 < len(clues) < 4 * SHORTEST_LIST else span(window) or count


def _read_either(draft: Draft, lines: Sequence[Line], order: str) -> None:
    if clues := _four_groups(Window(lines))[0]:
        _set_rim(draft, clues, order)
    else:
        read(draft, lines, order)


NOTATION = Notation("flat-list", span, read, looks_like="a list of Towers rim clues")
FOUR_GROUPS = Notation("flat-list", _span_of_groups, _refuse_groups)
NAMED = [Notation(order, _span_of_either, partial(_read_either, order=order)) for order in ORDERS]
