"""Skyscrapers links of puzz.link and its mirrors. They are decoded, never fetched.

The data lists the rim and then the cells. A number is hexadecimal, after `-` if it has two digits,
and a letter from g to z is a run of 1 to 20 empty places.
"""

import re
from collections.abc import Sequence

from skycage.formats.lines import Line, Token, Window
from skycage.formats.notation import Draft, Notation, given_rows, require_only, rim_numbers
from skycage.model import SIDES, Puzzle
from skycage.safe_text import short_repr

NAME = "puzzlink"
# The groups are the puzzle's type, its columns, its rows and its data.
LINK = r"(?:\?|(?<!\S))([a-z_]+)/(?:[a-z]+:[^/\s]*/)*([0-9]+)/([0-9]+)(?:/([^\s/&>]*))?"


def _match(line: Line) -> re.Match[str] | None:
    return re.search(LINK, line.text) if line.text.count("/") > 1 else None


def span(window: Window) -> int:
    return int(_match(window[0]) is not None)


def read(draft: Draft, lines: Sequence[Line]) -> None:
    line = lines[0]
    match = _match(line)
    assert match
    if match[1].removesuffix("_edit") not in ("skyscrapers", "skyscraper", "building"):
        cause = (
            f"this is a link to {short_repr(match[1])}; "
            "of these links only skyscrapers is supported"
        )
        raise line.error(cause, match.start(1) + 1)
    columns, rows = (Token(match[n], line, match.start(n) + 1) for n in (2, 3))
    if columns.number() != rows.number():
        raise columns.error("the grid is not square")
    size = draft.set_size(columns.number(), columns)
    places: list[Token] = []
    for piece in re.finditer("-[0-9a-f]{2}|.", match[4] or ""):
        mark = piece[0]
        token = Token("", line, match.start(4) + piece.start() + 1)
        if "g" <= mark <= "z":
            room = 4 * size - len(places) if len(places) < 4 * size else 20
            places += [token] * min(ord(mark) - ord("f"), room)
        elif mark == ".":
            places.append(token)
            draft.notes.append("the link has clues marked '?', which say nothing and were left out")
        elif mark[-1] in "0123456789abcdef":
            places.append(token._replace(text=str(int(mark.lstrip("-"), 16))))
        else:
            raise token.error(f"{short_repr(mark)} has no meaning in a link's data")
        if len(places) > size * (size + 4):
            raise token.error(f"the data runs on past the end of a {size}x{size} grid")
    places += [Token("", line, 1)] * (4 * size - len(places))
    draft.set_rims(places[: 4 * size], ("",))
    draft.set_givens({divmod(n, size): t for n, t in enumerate(places[4 * size :])}, ("",))


def _encode(values: Sequence[int | None]) -> str:
    text = "".join(" " if v is None else f"{v:x}" if v < 16 else f"-{v:x}" for v in values)
    return re.sub(" {1,20}", lambda run: chr(ord("f") + len(run[0])), text)


def write(puzzle: Puzzle) -> str:
    require_only(puzzle, NAME, *SIDES, "givens")
    data = _encode(rim_numbers(puzzle))
    if puzzle.givens:
        data += _encode([digit for row in given_rows(puzzle) for digit in row])
    return f"https://puzz.link/p?skyscrapers/{puzzle.size}/{puzzle.size}/{data}\n"


NOTATION = Notation(NAME, span, read, write)
