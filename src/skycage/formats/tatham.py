"""The game ids of Simon Tatham's Keen and Towers, bare or in a link."""

import re
from collections.abc import Sequence
from itertools import groupby

from skycage.formats import cages
from skycage.formats.lines import Line, Token, Window
from skycage.formats.notation import Draft, Notation, given_rows, refuse, require_only, rim_numbers
from skycage.model import MAX_SIZE, SIDES, Cell, Puzzle
from skycage.safe_text import short_repr

NAME = "tatham"
# The groups are a link's address, the size, the options, `:` (or `#` for a seed) and the data.
ID = r"(?i:game id: *|random seed: *)?(?:(\S*?)#)??([0-9]+)((?:d[a-z]|m)*)(:|#|%3[aA]|%23)(\S*)"
SIGNS = {"a": "+", "s": "-", "m": "*", "d": "/"}
SIZES = range(3, 10)
# Keen keeps a clue's operator in the bits above these.
TARGET_LIMIT = 2**29


def _match(line: Line) -> re.Match[str] | None:
    text = line.cleaned.rstrip(" \t,;\"'>")
    if ":" not in text and "#" not in text:
        return None
    return re.compile(ID).fullmatch(text, len(text) - len(text.lstrip(" \t,;\"'<")))


def span(window: Window) -> int:
    return int(_match(window[0]) is not None)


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
    (_read_towers if "/" in first else _read_keen)(draft, size, *parts)


def _pieces(pattern: str, part: Token, what: str) -> list[Token]:
    """Split a part of an id into matches of the pattern, with nothing left over."""
    pieces = []
    for match in re.finditer(f"({pattern})|.", part.text):
        pieces.append(Token(match[0], part.line, part.column + match.start()))
        if len(pieces) > 2 * MAX_SIZE**2:
            raise pieces[-1].error(f"the {what} run on past the end of any grid")
        if not match[1]:
            raise pieces[-1].error(f"{short_repr(match[0])} has no meaning in an id's {what}")
    return pieces


def _edges(size: int) -> list[tuple[Cell, Cell]]:
    """The pairs of neighbouring cells in Keen's order: along the rows, then down the columns."""
    pairs = [(line, step) for line in range(size) for step in range(size - 1)]
    return [((r, c), (r, c + 1)) for r, c in pairs] + [((r, c), (r + 1, c)) for c, r in pairs]


def _read_keen(draft: Draft, size: int, walls: Token, clues: Token) -> None:
    """The walls are run-length coded.

    `_` is a wall, and a letter is that many open edges (a is 1) and then a wall. A number repeats
    the mark before it. One extra wall ends the list.
    """
    edges = _edges(size)
    marks = ""
    for piece in _pieces("[_a-z][0-9]*", walls, "walls"):
        copies = piece._replace(text=piece.text[1:] or "1").number()
        if len(marks) + copies > len(edges) + 1:
            raise piece.error(f"the walls run on past the end of a {size}x{size} grid")
        marks += piece.text[0] * copies
    # Keen's reader and writer disagree about y and z, so take whichever has the right length.
    meanings = [{"y": "." * 25, "z": "." * 26 + "|"}, {"y": "." * 25 + "|", "z": "." * 25}]
    readings = [
        "".join(rare.get(mark, "." * max(0, ord(mark) - ord("`")) + "|") for mark in marks)
        for rare in meanings
    ]
    fitting = [reading for reading in readings if len(reading) == len(edges) + 1]
    if not fitting:
        cause = f"the walls describe {len(readings[0]) - 1} edges, but size {size} has {len(edges)}"
        raise walls.error(f"{cause}; is the id cut short?")
    tokens = _pieces("[asmd][0-9]+", clues, "clues")
    for reading in fitting:
        closed = {edge for edge, mark in zip(edges, reading, strict=False) if mark == "|"}
        regions = cages.regions_within_walls(size, lambda *edge: edge in closed)  # noqa: B023
        if len(regions) == len(tokens):
            break
    else:
        raise clues.error(f"the walls make {len(regions)} cages, but there are {len(tokens)} clues")
    draft.fields["cages"] = [
        cages.make_cage(draft, token._replace(text=token.text[1:] + SIGNS[token.text[0]]), region)
        for token, region in zip(tokens, regions, strict=True)
    ]


def _read_towers(draft: Draft, size: int, rim: Token, givens: Token) -> None:
    """In the givens a letter is a run of empty cells (a is 1), and `_` separates two numbers."""
    fields = re.finditer("(?:^|(?<=/))[^/]*", rim.text)
    tokens = [Token(field[0], rim.line, rim.column + field.start()) for field in fields]
    if len(tokens) != 4 * size:
        raise rim.error(f"size {size} needs {4 * size} rim fields, and there are {len(tokens)}")
    draft.set_rims(tokens, ("",))
    filled, position = {}, 0
    for piece in _pieces("[a-z_]|[0-9]+", givens, "givens"):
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
    owners = cages.classic_owners(puzzle, NAME)
    for cage in puzzle.cages:
        if cage.op in "-/" and len(cage.cells) > 2:
            raise refuse(NAME, f"{cage.op} on more than two cells ({cage.name})")
        if not 0 < cage.target < TARGET_LIMIT:
            raise refuse(NAME, f"a target of 0, or of {TARGET_LIMIT} or more ({cage.name})")
    edges = "".join("." if owners[a] is owners[b] else "|" for a, b in _edges(puzzle.size))
    runs = [divmod(len(run), 25) for run in edges.split("|")]
    marks = "".join("y" * long + (chr(ord("`") + rest) if rest else "_") for long, rest in runs)
    copies = [(mark, len(list(group))) for mark, group in groupby(marks)]
    walls = "".join(mark * count if count < 3 else f"{mark}{count}" for mark, count in copies)
    letters = {sign: letter for letter, sign in SIGNS.items()} | {"=": "a"}
    return walls + "," + "".join(f"{letters[cage.op]}{cage.target}" for cage in puzzle.cages)


def _write_towers(puzzle: Puzzle) -> str:
    rim = "/".join(str(clue or "") for clue in rim_numbers(puzzle))
    if not puzzle.givens:
        return rim
    cells = "".join(str(digit or ".") for row in given_rows(puzzle) for digit in row)
    separated = re.sub("(?<=[0-9])(?=[0-9])", "_", cells)
    return rim + "," + re.sub(r"\.{1,26}", lambda run: chr(ord("`") + len(run[0])), separated)


NOTATION = Notation(NAME, span, read, write)
