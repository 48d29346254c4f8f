"""Links of the puzzle editor Penpa+.

A link is a drawing and does not name its kind of puzzle. Numbers around the grid are taken as rim
clues, and numbers in the corners of walled regions as cage clues. Anything else that is drawn may
be a rule of its own, and is refused by name.
"""

import json
import re
from collections.abc import Iterator, Sequence

from skycage.errors import ParseError
from skycage.formats import cages
from skycage.formats.draft import Draft, is_inside, is_inside_or_on_rim
from skycage.formats.games import penpa_link
from skycage.formats.games.deflated import damaged
from skycage.formats.games.penpa_link import LINK_NAME, TAGS_LINE, UNTURNED, Board, Layer
from skycage.formats.lines import TO_ASCII, Line, Token, Window
from skycage.formats.words import margins, rule_lines
from skycage.model import SIDES, Cell
from skycage.text.messages import listing
from skycage.text.safe import printable, short_repr
from skycage.text.wording import in_english

_DATA = r"(?<=[?#&]p=)[\w+/=%-]*"
_TITLE, _RULES = 15, 18  # among the fields of the first line
_QUESTION, _ANSWER, _CELLS = 3, 4, 5  # among the lines
_OUR_GENRES = "(?i)skyscraper|building|tower|tom-?tom|ken-?(?:ken|doku)|calcudoku|mathdoku"
_UNDERSTOOD = ("number", "numberS", "lineE", "command_redo", "command_undo", "command_replay")
_DRAWN = {
    "surface": "shaded cells",
    "symbol": "shapes",
    "thermo": "thermometers",
    "nobulbthermo": "thermometers",
    "direction": "arrows",
    "line": "lines",
    "freeline": "lines",
    "freelineE": "diagonal lines",
    "wall": "lines",
    "cage": "killer cages",
    "killercages": "killer cages",
    "deletelineE": "erased edges",
    "squareframe": "frames",
    "polygon": "polygons",
}
# Penpa+'s codes for some kinds of number.
_ARROW, _TAPA, _SMALL, _MEDIUM, _CANDIDATES = "2", "4", "5", "6", "7"


def span(window: Window) -> int:
    return int(bool(re.search(_DATA, window.text(0))))


def read(draft: Draft, lines: Sequence[Line]) -> None:
    data = lines[0].tokens(_DATA)[0]
    try:
        _read(draft, data, penpa_link.unpacked(data))
    except ParseError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
        raise damaged(data, LINK_NAME) from None


def _read(draft: Draft, data: Token, parts: list[str]) -> None:
    header = parts[0].split(",")
    if header[0] not in ("square", "sudoku"):
        raise data.error(f"a Penpa+ board of the shape {short_repr(header[0])} is not supported")
    genres = penpa_link.unescaped("".join(parts[TAGS_LINE : TAGS_LINE + 1])).strip("[] ")
    question = penpa_link.parsed_layer(parts[_QUESTION])
    _refuse_other_rules(data, genres, question)
    if re.sub(rf"{_OUR_GENRES}|s\b|\W", "", genres):
        draft.notes.append(f"the link's tags, {short_repr(genres)}, were not read as rules")
    board = _board(draft, data, header, json.loads(parts[_CELLS]))
    _read_texts(draft, data, header)
    numbers = _read_numbers(draft, data, board, question)
    _read_cages(draft, data, board, question)
    draft.set_towers(numbers)
    if not draft.fields.get("cages") and not any(side in draft.fields for side in SIDES):
        raise data.error("this Penpa+ link has neither cage clues nor rim clues")
    kind = "Calcudoku" if draft.fields.get("cages") else "Towers"
    draft.notes.append(f"a Penpa+ link does not name its kind of puzzle; it was taken as {kind}")
    if "any_operator" not in draft.fields and _is_tomtom(draft, [parts[0], genres]):
        draft.fields["any_operator"] = True
        draft.notes.append("hidden operators were taken as in TomTom, the rule tomtom")
    _read_progress(draft, board, penpa_link.parsed_layer(parts[_ANSWER]))


def _refuse_other_rules(data: Token, genres: str, question: Layer) -> None:
    if genres and not re.search(_OUR_GENRES, genres):
        raise data.error(f"this Penpa+ link is tagged {short_repr(genres)}, which is not supported")
    drawn = [key for key, items in question.items() if items and key not in _UNDERSTOOD]
    if drawn:
        what = printable(in_english(listing(dict.fromkeys(_DRAWN.get(k, k) for k in drawn)))[:200])
        raise data.error(f"this Penpa+ link has {what}, whose rules are not supported")


def _read_numbers(draft: Draft, data: Token, board: Board, question: Layer) -> dict[Cell, Token]:
    """Returns the rim clues and givens. A label such as `{1-6}` gives the draft its digits."""
    size, numbers = draft.fields["size"], {}
    for cell, text, kind in _numbers(board, question):
        if digits := re.fullmatch(r"[{(\[] *(-?[0-9]+) *(?:[-~]|to) *(-?[0-9]+) *[})\]]", text):
            value = data._replace(text=f"{digits[1]} to {digits[2]}")
            draft.set("digits", rule_lines.rule_value("digits", value), data)
        elif kind in (_ARROW, _TAPA, _CANDIDATES) or not is_inside_or_on_rim(size, cell):
            raise data.error(f"the text {short_repr(text)} in this Penpa+ link is no clue or given")
        else:
            numbers[cell] = data._replace(text=text)
            numbers[cell].number()  # a letter or sign here is no filler, but some other clue
    return numbers


def _board(draft: Draft, data: Token, header: list[str], steps: list[int]) -> Board:
    """The board, whose cells in play are listed as the first one and the steps to the others."""
    whole, point, cells = Board(int(header[1]), int(header[2]), 0, 0), 0, set()
    for step in steps:
        point += step
        cells.add(whole.cell(point))
    (top, left), (bottom, right) = min(cells), max(cells)
    size = draft.set_size(bottom - top + 1, data)
    if right - left + 1 != size or len(cells) != size**2:
        raise data.error("the grid of this Penpa+ link is not square, or has cells missing")
    if ",".join(header[4:7]) != UNTURNED:
        raise data.error(
            "the board of this Penpa+ link is turned or mirrored, which is not supported"
        )
    return whole._replace(top=top, left=left)


def _read_texts(draft: Draft, data: Token, header: list[str]) -> None:
    """The title, which stays text, and the rules, which are read like words above any puzzle."""
    title, rules = (penpa_link.unescaped("".join(header[at : at + 1])) for at in (_TITLE, _RULES))
    title = title.removeprefix("Title:").strip()
    lines = [Line(data.line.number, text) for text in rules.split("\n") if text.strip()]
    if len(lines) > margins.MAX_LINES:
        raise data.error(margins.TOO_MANY_LINES)
    draft.set_title(title)
    rule_lines.read_givens(draft, margins.read(draft, lines, data.line))
    if title and not lines and margins.stray_rule([Line(data.line.number, title)], ""):
        draft.notes.append(f"the link's title, {short_repr(title)}, was not read as a rule")


def _numbers(board: Board, layer: Layer) -> Iterator[tuple[Cell, str, str]]:
    """The cell, text and kind of each number. Candidates come as their digits."""
    for point, (text, _, kind, *_) in layer.get("number", {}).items():
        if str(kind) == _CANDIDATES:
            text = "".join(str(digit) for digit, is_on in enumerate(text, 1) if is_on)
        if text := str(text).translate(TO_ASCII).strip():
            yield board.cell(int(point)), text, str(kind)


def _small_numbers(board: Board, layer: Layer) -> Iterator[tuple[Cell, str]]:
    """The texts in the corners of cells, and at their sides, which are numbered after those."""
    for point, (text, *_) in layer.get("numberS", {}).items():
        if text := str(text).translate(TO_ASCII).strip():
            yield board.cell(int(point) // 4 % board.cell_count), text


def _read_cages(draft: Draft, data: Token, board: Board, question: Layer) -> None:
    size, edges = draft.fields["size"], question.get("lineE", {})
    clues = [(cell, data._replace(text=text)) for cell, text in _small_numbers(board, question)]
    for cell, clue in clues:
        if not is_inside(size, cell):
            raise data.error(f"the small text {short_repr(clue.text)} stands outside the grid")
    regions = cages.regions_within_walls(size, lambda *pair: bool(edges.get(board.edge(*pair))))
    draft.places |= {cell: data for region in regions for cell in region}
    if any("," not in key for key in edges):
        raise data.error("this Penpa+ link has marks on its edges, whose rules are not supported")
    if clues:
        cages.set_cages(draft, regions, clues, may_lack_clues=True)
    else:
        cages.set_boxes(draft, regions, data)


def _is_tomtom(draft: Draft, texts: list[str]) -> bool:
    """Whether the link says so, or has a long cage that no sum or product could fill."""
    hidden = [c for c in draft.fields.get("cages", ()) if c.op == "?" and len(c.cells) > 2]
    is_positive = min(draft.fields.get("digits", [1])) > 0 and not draft.zero_is_digit()
    is_named = any(re.search("(?i)tom-?tom", text) for text in texts)
    return any(is_named or (is_positive and cage.target < 2) for cage in hidden)


def _read_progress(draft: Draft, board: Board, answer: Layer) -> None:
    """The player's numbers. What is no digit of the puzzle is a private note, and is left out."""
    size = draft.fields["size"]
    digits = {
        str(digit): digit
        for digit in draft.fields.get("digits") or range(1 - draft.zero_is_digit(), size + 1)
    }
    entries, marks = {}, dict[Cell, list[int]]()
    written = [
        *_numbers(board, answer),
        *((*pair, _SMALL) for pair in _small_numbers(board, answer)),
    ]
    for cell, text, kind in written:
        if not is_inside(size, cell):
            continue
        if text in digits and kind not in (_SMALL, _MEDIUM, _CANDIDATES):
            entries[cell] = digits[text]
        else:
            items = re.findall("-?[0-9]+" if " " in text else "[0-9]", text)
            marks.setdefault(cell, []).extend(digits[item] for item in items if item in digits)
    draft.set_progress(entries, marks)
