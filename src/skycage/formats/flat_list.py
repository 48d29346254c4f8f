"""Towers as 4n numbers: side after side (rush01), or clockwise in brackets (Codewars)."""

import re
from collections.abc import Sequence
from functools import partial

from skycage.formats.lines import Line, Token, Window
from skycage.formats.notation import Draft, Notation
from skycage.model import MAX_SIZE

# An opening bracket, perhaps after an assignment such as `clues =`.
OPENING = r"(?:[\w \[\]]{1,40}= *)?[\[({]"
# By whether the clues were taken clockwise.
NOTES = {
    True: "clues were taken clockwise from the top left; --from rush01 reads them side by side",
    False: "clues were taken as top, bottom, left, right; --from codewars reads them clockwise",
}


def span(window: Window) -> int:
    text = window.text(0)
    if not any(bracket in text for bracket in "[({"):
        words = text.split()
        return int(len(words) >= 8 and 4 * sum(map(str.isdigit, words)) > 3 * len(words))
    if not re.match(rf"{OPENING} *(?:[0-9]|$)", text):
        return 0
    count = 1
    while text[-1] not in "])}" and count < 4 * MAX_SIZE + 2:
        text = window.text(count)
        if not text or text[0] not in "0123456789])}":
            break
        count += 1
    return count


def read(draft: Draft, lines: Sequence[Line], clockwise: bool | None = None) -> None:
    """Unless `clockwise` is given, a list in brackets is taken clockwise."""
    opening = re.match(rf" *{OPENING}", lines[0].text)
    if opening and lines[-1].text[-1] not in "])}":
        raise lines[-1].error(
            "the list is cut short: its bracket is not closed", len(lines[-1].text)
        )
    tokens = [
        Token(match[0], line, match.start() + 1)
        for line in lines
        for match in re.finditer(r"[^\s\[\](){}]+", line.text)
        if not (opening and line is lines[0] and match.start() < opening.end())
    ]
    size, extra = divmod(len(tokens), 4)
    if extra or not size:
        cause = (
            f"a list of rim clues has 4 numbers per line of the grid, and this has {len(tokens)}"
        )
        raise lines[0].error(f"{cause} in all; write 0 where there is no clue")
    draft.set_size(size, lines[0])
    if clockwise is None:
        clockwise = bool(opening)
        draft.notes.append(NOTES[clockwise])
    if clockwise:
        top, right, bottom, left = (tokens[n * size : (n + 1) * size] for n in range(4))
        tokens = [*top, *bottom[::-1], *left[::-1], *right]
    draft.set_rims(tokens, ("0",))


NOTATION = Notation("flat-list", span, read)
CLOCKWISE = Notation("codewars", span, partial(read, clockwise=True))
SIDE_BY_SIDE = Notation("rush01", span, partial(read, clockwise=False))
