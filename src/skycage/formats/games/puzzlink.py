"""Skyscrapers links of puzz.link and its mirrors. They are decoded, never fetched.

The data lists the rim and then the cells. A number is hexadecimal, after `-` if it has two digits,
and a letter from g to z is a run of 1 to 20 empty places.
"""

import re
from collections.abc import Sequence

from skycage.formats.draft import Draft
from skycage.formats.lines import Line, Token, Window
from skycage.formats.writing import given_rows, require_only, rim_numbers
from skycage.model import SIDES, Puzzle
from skycage.text.safe import short_repr

NAME = "puzzlink"
# The groups are the puzzle's type, its columns, its rows and its data.
LINK = r"(?:[?&]|(?<!\S))([a-z_]+)/(?:[a-z]+:[^/\s]*/)*([0-9]+)/([0-9]+)(?:/([^\s/&>)\]]*))?"


def _match(line: Line) -> re.Match[str] | None:
    return re.search(LINK, line.text) if line.text.count("/") > 1 else None


def span(window: Window) -> int:
    return int(_match(window[0]) is not None)


def read_header(draft: Draft, kind: Token, columns: Token, rows: Token) -> int:
    """Check the kind of puzzle and its shape, which files have too. Returns the size."""
    if not re.fullmatch("(?:skyscrapers?|building)(?:_edit|_play)?", kind.text):
        name = short_repr(kind.text)
        raise kind.error(
            f"this is a puzzle of the kind {name}; of these only skyscrapers is supported"
        )
    if columns.number() != rows.number():
        raise columns.error("the grid is not square")
    return draft.set_size(columns.number(), columns)


def read(draft: Draft, lines: Sequence[Line]) -> None:
    line = lines[0]
    match = _match(line)
    assert match
    kind, columns, rows = (Token(match[n], line, match.start(n) + 1) for n in (1, 2, 3))
    size = read_header(draft, kind, columns, rows)
    if "/v:" in match[0]:
        draft.notes.append(
            "the link is marked as having variant rules, which it does not state; "
            "the classic rules were used, unless rule lines say otherwise"
        )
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
    # The editor writes the whole rim, and then either every cell or none.
    if len(places) not in (4 * size, size * (size + 4)):
        part = "rim" if len(places) < 4 * size else "grid"
        draft.notes.append(
            f"the link ends inside the {part}, whose rest was left empty; is it cut short?"
        )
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
