"""The game ids of Simon Tatham's Keen and Towers, bare or in a link."""

import re
from collections.abc import Sequence
from itertools import groupby

from skycage.errors import ParseError
from skycage.formats import regions
from skycage.formats.draft import Draft
from skycage.formats.games import keen_id
from skycage.formats.lines import Line, Token, Window
from skycage.formats.notation import Notation
from skycage.formats.writing import (
    classic_owners,
    given_rows,
    refuse,
    require_only,
    rim_numbers,
)
from skycage.model import SIDES, Puzzle
from skycage.text.safe import short_repr

NAME = "tatham"
# The groups are a link's address, the size, the options, `:` (or `#` for a seed) and the data.
_ID = r"(?i:game id: *|random seed: *)?(?:(\S*?)#)??([0-9]+)((?:d[a-z]|m)*)(:|#|%3[aA]|%23)(\S*)"
SIZES = range(3, 10)
# Keen keeps a clue's operator in the bits above these.
TARGET_LIMIT = 2**29


def _match(line: Line) -> re.Match[str] | None:
    text = line.cleaned.rstrip(" \t,;\"'>")
    if ":" not in text and "#" not in text:
        return None
    return re.compile(_ID).fullmatch(text, len(text) - len(text.lstrip(" \t,;\"'<")))


def span(window: Window) -> int:
    return int(_match(window[0]) is not None)


def bare_keen_id(line: Line) -> Puzzle | None:
    """The puzzle, if the line is a sound Keen id and nothing else.

    `read` gives the same. People solve files of these by the ten thousand, and passing over
    detection saves a fifth of the work of reading them.
    """
    text = line.raw
    if text[1:2] != ":" or text[0] not in "3456789":
        return None
    size, (walls, _, clues) = int(text[0]), text[2:].partition(",")
    try:
        found = keen_id.read_cages(size, Token(walls, line, 1), Token(clues, line, 1))
    except ParseError:
        return None  # the full reader takes the other forms, and says where a fault is
    return Puzzle(size, cages=found)


def read(draft: Draft, lines: Sequence[Line]) -> None:
    line = lines[0]
    match = _match(line)
    assert match
    game = re.search(r"(\w+)\.html", match[1] or "")
    if game and game[1] not in ("keen", "towers"):
        raise line.error(
            f"this is a link to {short_repr(game[1])}; only Keen and Towers are supported"
        )
    if match[4] in ("#", "%23"):
        cause = "this is a random seed, not a puzzle; copy the game id (Game, Specific) instead"
        raise line.error(cause, match.start(4) + 1)
    size = draft.set_size(Token(match[2], line, match.start(2) + 1).number(), line)
    text = re.sub("%([0-7][0-9a-fA-F])", lambda code: chr(int(code[1], 16)), match[5])
    first, _, second = text.partition(",")
    parts = [Token(first, line, match.start(5) + 1)]
    parts.append(Token(second, line, parts[0].column + len(first) + 1))
    if "/" in first:
        _read_towers(draft, size, *parts)
    else:
        draft.fields["cages"] = keen_id.read_cages(size, *parts)


def _read_towers(draft: Draft, size: int, rim: Token, givens: Token) -> None:
    """In the givens a letter is a run of empty cells (a is 1), and `_` separates two numbers."""
    fields = re.finditer("(?:^|(?<=/))[^/]*", rim.text)
    tokens = [Token(field[0], rim.line, rim.column + field.start()) for field in fields]
    if len(tokens) != 4 * size:
        raise rim.error(f"size {size} needs {4 * size} rim fields, and there are {len(tokens)}")
    draft.set_rims(tokens, ("",))
    filled, position = {}, 0
    for match in re.finditer("([a-z_]|[0-9]+)|.", givens.text):
        piece = Token(match[0], givens.line, givens.column + match.start())
        if not match[1]:
            raise piece.error(f"{short_repr(piece.text)} has no meaning in an id's givens")
        if position > size * size:
            raise piece.error(f"the givens run on past the end of a {size}x{size} grid")
        if piece.text.isdigit():
            filled[divmod(position, size)] = piece
        position += 1 if piece.text.isdigit() else max(0, ord(piece.text) - ord("`"))
    if position not in (0, size * size):
        raise givens.error(f"the givens describe {position} cells, but the grid has {size * size}")
    draft.set_givens(filled, ())


def write(puzzle: Puzzle) -> str:
    require_only(puzzle, NAME, *(["cages"] if puzzle.cages else [*SIDES, "givens"]))
    if puzzle.size not in SIZES:
        raise refuse(NAME, f"a size outside {SIZES[0]} to {SIZES[-1]}")
    return f"{puzzle.size}:{_write_keen(puzzle) if puzzle.cages else _write_towers(puzzle)}\n"


def _write_keen(puzzle: Puzzle) -> str:
    """The walls, in the code that `keen_id` describes, and then the clues."""
    owners = classic_owners(puzzle, NAME)
    for cage in puzzle.cages:
        if cage.op in "-/" and len(cage.cells) > 2:
            raise refuse(NAME, f"{cage.op} on more than two cells ({cage.name})")
        if not 0 < cage.target < TARGET_LIMIT:
            raise refuse(NAME, f"a target of 0, or of {TARGET_LIMIT} or more ({cage.name})")
    edges = "".join("." if owners[a] is owners[b] else "|" for a, b in regions.edges(puzzle.size))
    runs = [divmod(len(run), 25) for run in edges.split("|")]
    marks = "".join("y" * long + (chr(ord("`") + rest) if rest else "_") for long, rest in runs)
    copies = [(mark, len(list(group))) for mark, group in groupby(marks)]
    walls = "".join(mark * count if count < 3 else f"{mark}{count}" for mark, count in copies)
    letters = {sign: letter for letter, sign in keen_id.SIGNS.items()} | {"=": "a"}
    return walls + "," + "".join(f"{letters[cage.op]}{cage.target}" for cage in puzzle.cages)


def _write_towers(puzzle: Puzzle) -> str:
    rim = "/".join(str(clue or "") for clue in rim_numbers(puzzle))
    if not puzzle.givens:
        return rim
    cells = "".join(str(digit or ".") for row in given_rows(puzzle) for digit in row)
    separated = re.sub("(?<=[0-9])(?=[0-9])", "_", cells)
    return rim + "," + re.sub(r"\.{1,26}", lambda run: chr(ord("`") + len(run[0])), separated)


NOTATION = Notation(NAME, span, read, write)
