"""What a notation provides, and the parts that several readers share."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from skycage.english import listing
from skycage.errors import ParseError, PuzzleError
from skycage.formats.lines import Line, Token, Window
from skycage.model import SIDES, Cell, Puzzle, validation
from skycage.model.puzzle import as_rows, puzzle_from, stated_fields
from skycage.model.rim_clue import rim_cell
from skycage.safe_text import printable

# What people put where there is no number. Whether 0 is one of these depends on the rules.
FILLERS = "-._*?~xXoO□■☐○●•◦"
EMPTY_MARKS = ("", *FILLERS)


class Draft:
    """A puzzle being read: its fields so far, and the place in the text of each cell and clue."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.fields: dict[str, Any] = {}
        self.places: dict[Cell, Token] = {}
        self.notes: list[str] = []
        self.stated_size: Token | None = None  # from a line such as `n = 4`
        self.guessed_order = ""  # the notation that a flat list was taken to be in

    def set_size(self, size: int, place: Line | Token) -> int:
        try:
            self.fields["size"] = validation.size(size)
        except PuzzleError as error:
            raise place.error(str(error)) from None
        return size

    def set(self, name: str, value: object, place: Line | Token) -> None:
        """Set a field, unless an earlier line has given it another value."""
        if self.fields.setdefault(name, value) != value:
            raise place.error(f"{name} is stated twice, and differently")

    def set_rim(self, side: str, tokens: Sequence[Token], empty: Iterable[str]) -> None:
        """One side's rim clues. `empty` lists the texts that mean no clue."""
        for line, token in enumerate(tokens):
            self.places[rim_cell(len(tokens), side, line)] = token
        clues = [None if t.text in empty else t.number("a clue or '.'") for t in tokens]
        if any(clue is not None for clue in clues):
            self.set(side, clues, tokens[0])

    def set_rims(self, tokens: Sequence[Token], empty: Iterable[str]) -> None:
        """All four sides from one run of clues: top, bottom, left, right."""
        size = len(tokens) // 4
        for number, side in enumerate(SIDES):
            self.set_rim(side, tokens[number * size : (number + 1) * size], empty)

    def set_givens(self, tokens: Mapping[Cell, Token], empty: Iterable[str]) -> None:
        filled = {cell: token for cell, token in tokens.items() if token.text not in empty}
        self.places |= filled
        if filled:
            digits = {cell: token.number("a digit or '.'") for cell, token in filled.items()}
            self.set("givens", as_rows(self.fields["size"], digits), next(iter(filled.values())))

    def set_towers(self, tokens: Mapping[Cell, Token], zero_is_empty: bool = False) -> None:
        """Rim clues and givens by their places. The rim is in the rows and columns -1 and size.

        A 0 is an empty place, unless the rules make it a digit or a possible clue.
        """
        size, gap = self.fields["size"], Token("", self.lines[0], 1)
        zero_is_clue = self.fields.get("sums") and not zero_is_empty
        for side in SIDES:
            clues = [tokens.get(rim_cell(size, side, line), gap) for line in range(size)]
            self.set_rim(side, clues, EMPTY_MARKS if zero_is_clue else (*EMPTY_MARKS, "0"))
        filled = {cell: token for cell, token in tokens.items() if token.text not in EMPTY_MARKS}
        givens = {cell: token for cell, token in filled.items() if is_inside(size, cell)}
        self.set_givens(givens, () if self.zero_is_digit() else ("0",))

    def zero_is_digit(self) -> bool:
        return bool(self.fields.get("parks")) or 0 in self.fields.get("digits", ())

    def set_progress(
        self, entries: Mapping[Cell, int], marks: Mapping[Cell, Iterable[int]]
    ) -> None:
        """What the player has written: digits and pencil marks."""
        span = range(self.fields["size"])
        self.fields["entries"] = as_rows(len(span), entries)
        self.fields["marks"] = [[list(marks.get((r, c), ())) for c in span] for r in span]

    def set_title(self, title: str) -> None:
        """Give the puzzle a title, unless it has one."""
        if title := printable(title.strip()):
            self.fields.setdefault("meta", {"title": title})

    def finish(self) -> Puzzle:
        """The puzzle. If the model refuses it, the error points at the place in the text."""
        size = self.fields["size"]
        if self.stated_size and self.stated_size.number() not in (size, size + 2):  # 2 for a rim
            where = f"line {self.stated_size.line.number}"
            self.notes.append(f"{where} states another size than the puzzle's, which is {size}")
        try:
            return puzzle_from(self.fields, Puzzle)
        except PuzzleError as error:
            raise self.place_of(error).error(error.args[0]) from None

    def place_of(self, error: PuzzleError) -> Line | Token:
        return self.places.get(error.cell, self.lines[0]) if error.cell else self.lines[0]


class Reading(NamedTuple):
    """The result of reading one puzzle: the puzzle, or the error that its text has.

    `line` is the number of its first line. `notes` tell the user what the reader had to assume.
    """

    outcome: Puzzle | ParseError
    notation: str
    line: int
    notes: Sequence[str] = ()
    id: str | int | None = None  # of a faulty puzzle, if that much could be read
    guessed_order: str = ""  # the notation that a flat list was taken to be in


class Notation(NamedTuple):
    """One way of writing puzzles as text.

    `span` says how many of the next lines a puzzle would cover, or 0. It judges by shape alone and
    loosely, so that a puzzle with a typing error is reported and not skipped as a title. `read`
    fills in a draft from those lines, or raises a ParseError. Where a faulty text might be meant
    as something else, `looks_like` tells the user what it was taken for.
    """

    name: str
    span: Callable[[Window], int]
    read: Callable[[Draft, Sequence[Line]], None]
    write: Callable[[Puzzle], str] | None = None
    looks_like: str = ""


def size_header(text: str) -> int | None:
    """The size in a line such as `6`, `6x6` or `size: 6`."""
    if len(text) > 20 or not text[-1:].isdigit():
        return None
    match = re.fullmatch(r"(?:size *[:=]? *)?([0-9]+)(?: *[x* ] *\1)?", text.strip().lower())
    return int(match[1]) if match else None


def run_length(window: Window, start: int, limit: int, fits: Callable[[str], object]) -> int:
    """How many lines from `start` on, up to `limit`, have a text that fits."""
    count = 0
    while count < limit and (text := window.text(start + count)) and fits(text):
        count += 1
    return count


def token_rows(
    lines: Sequence[Line], start: int, height: int, width: int, what: str
) -> list[list[Token]]:
    """A block of spaced tokens, which must have this shape."""
    rows = [line.tokens() for line in lines[start : start + height]]
    for row in rows:
        if len(row) != width:
            raise row[-1].error(f"a row of {what} needs {width} items, and this has {len(row)}")
    if len(rows) < height:
        raise lines[-1].error(f"cut short: {height} rows of {what} are needed, not {len(rows)}")
    return rows


def is_inside(size: int, cell: Cell) -> bool:
    return 0 <= cell[0] < size and 0 <= cell[1] < size


def is_inside_or_on_rim(size: int, cell: Cell) -> bool:
    """The corners of the rim do not count, since no clue stands there."""
    return min(cell) >= -1 and max(cell) <= size and any(0 <= index < size for index in cell)


def by_cell(rows: Sequence[Sequence[Token]]) -> dict[Cell, Token]:
    return {(r, c): token for r, row in enumerate(rows) for c, token in enumerate(row)}


def refuse(notation: str, what: str, other: str = "json") -> PuzzleError:
    """The error for a puzzle that a notation cannot express. It names one that can."""
    return PuzzleError(f"{notation} cannot express {what}; {other} can")


def require_only(puzzle: Puzzle, notation: str, *names: str) -> None:
    """Refuse a puzzle that has any field but these, its size, `id` and `meta`."""
    others = [name for name in stated_fields(puzzle) if name not in ("size", "id", "meta", *names)]
    if others:
        words = dict.fromkeys(SIDES, "rim clues") | {"any_operator": "any_operator (tomtom)"}
        raise refuse(notation, listing(dict.fromkeys(words.get(name, name) for name in others)))


def rim_numbers(puzzle: Puzzle) -> list[int | None]:
    """The numbers on the top, bottom, left and right in one list, with None for a gap."""
    return [clue for side in SIDES for clue in getattr(puzzle, side) or [None] * puzzle.size]


def given_rows(puzzle: Puzzle) -> Sequence[Sequence[int | None]]:
    return puzzle.givens or as_rows(puzzle.size, {})
