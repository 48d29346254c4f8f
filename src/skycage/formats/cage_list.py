"""The size, then a clue and its cells on each line."""

import re
from collections.abc import Sequence
from functools import partial

from skycage.english import cell_name
from skycage.formats import cages
from skycage.formats.lines import Line, Token, Window
from skycage.formats.notation import Draft, Notation, size_header
from skycage.model import MAX_SIZE, Cell
from skycage.safe_text import short_repr

# r1c2 (groups 1 and 2), (1,2) (groups 3 and 4), or B1 (groups 5 and 6).
CELL = r"(?i:r ?([0-9]+) ?c ?([0-9]+)|[(\[] *([0-9]+) +([0-9]+) *[)\]]|([a-z])([0-9]+))(?![0-9])"
CLUE = rf"-?[0-9]+ *{cages.SIGN}(?![0-9])|{cages.SIGN} *-?[0-9]+|[0-9]+(?![0-9])"


def _hash_size(line: Line) -> int | None:
    """The size in a comment such as `# 6` above the line, which is how neknek gives it."""
    return size_header(line.comment.removeprefix("#"))


def _is_cage(text: str) -> bool:
    """Whether the text looks like a clue and its cells, even with a typing error."""
    if text[-1:].isdigit() and re.search(rf"(?:{CELL}|[-+*/=]) +{CELL}$", text[-100:]):
        return True
    if text[:2].isalpha() and not text.startswith(("mod", "or")):
        return False
    clue_first = re.match(rf"(?:{cages.SIGN} *)?-?[0-9]", text)
    if clue_first:
        return bool(re.search(rf"[ :=]{CELL}", text[clue_first.end() :]))
    return bool(re.match(rf"(?:{CELL} +)+[:=]? *(?:{CLUE})$", text))


def span(window: Window) -> int:
    """The list ends where a blank line or a size comment is followed by a cell it already has."""
    count = int(size_header(window.text(0)) is not None)
    if not _is_cage(window.text(count)):
        return 0
    seen: set[str] = set()
    while (line := window.get(count)) and count <= MAX_SIZE**2 + 1:
        text = window.text(count)
        cells = {match[0].lower() for match in re.finditer(rf"(?<=.){CELL}", text)}
        fresh_start = line.after_gap or _hash_size(line) is not None
        lacks_cells = re.fullmatch(CLUE, text) and size_header(text) is None
        if not (_is_cage(text) or lacks_cells) or (fresh_start and cells & seen):
            break
        seen |= cells
        count += 1
    return count


def read(draft: Draft, lines: Sequence[Line], letters: str | None = None) -> None:
    """`letters` says whether a letter names a "row" or a "column"; convention decides otherwise."""
    header = size_header(lines[0].text)
    body = lines[header is not None :]
    hash_size = _hash_size(lines[0]) if header is None else None
    parts = [_parts(line) for line in body]
    if letters is None:
        signs_first = all(not clue.text[0].isdigit() for clue, _ in parts)
        letters = "row" if hash_size and signs_first else "column"
        if any(match[5] for _, cells in parts for match in cells):
            other = "spreadsheet" if letters == "row" else "neknek"
            draft.notes.append(f"letters were taken as {letters}s; --from {other} swaps that")
    regions = [
        [_cell(match, line, letters) for match in cells]
        for line, (_, cells) in zip(body, parts, strict=True)
    ]
    extent = 1 + max(max(cell) for region in regions for cell in region)
    size = draft.set_size((hash_size or extent) if header is None else header, lines[0])
    draft.fields["cages"] = []
    for line, (clue, matches), region in zip(body, parts, regions, strict=True):
        for match, cell in zip(matches, region, strict=True):
            token = draft.places[cell] = Token(match[0], line, match.start() + 1)
            if max(cell) >= size:
                raise token.error(f"{token.text} is outside the {size}x{size} grid")
        draft.fields["cages"].append(cages.make_cage(draft, clue, region))
    free = [(r, c) for r in range(size) for c in range(size) if (r, c) not in draft.places]
    if free:
        which = cell_name(free[0]) + (f" and {len(free) - 1} more are" if free[1:] else " is")
        draft.notes.append(f"{which} in no cage; is a line missing?")


def _parts(line: Line) -> tuple[Token, list[re.Match[str]]]:
    """A line's clue, which stands first or else last, and its cells."""
    text = line.text
    clue = re.match(rf" *({CLUE})(?: *[:=](?= ))?", text)
    start, end = (clue.end(), len(text)) if clue else (0, len(text))
    if not clue and (clue := re.search(rf"[:= ] *({CLUE})$", text)):
        end = len(text[: clue.start()].rstrip(" :="))
    if not clue:
        raise line.error("this line has no clue; write a clue and its cells, as in: 12+ r1c1 r1c2")
    cells = []
    pattern = re.compile(CELL)
    while start < end:
        if text[start] == " ":
            start += 1
        elif cell := pattern.match(text, start):
            cells.append(cell)
            start = cell.end()
        else:
            word = short_repr(text[start:].split()[0])
            raise line.error(f"{word} is not a cell; write r1c2, (1,2) or B1", start + 1)
    if not cells:
        raise line.error("this clue has no cells")
    return Token(clue[1], line, clue.start(1) + 1), cells


def _cell(match: re.Match[str], line: Line, letters: str) -> Cell:
    token = Token(match[0], line, match.start() + 1)
    numbers = [
        token._replace(text=group).number() for group in match.groups() if group and group.isdigit()
    ]
    if match[5]:
        numbers.insert(letters == "column", ord(match[5].lower()) - ord("a") + 1)
    if not all(1 <= number <= MAX_SIZE for number in numbers):
        raise token.error(
            f"{short_repr(token.text)} is outside the grid; rows and columns count from 1"
        )
    return numbers[0] - 1, numbers[1] - 1


NOTATION = Notation("cage-list", span, read)
LETTERS_AS_ROWS = Notation("neknek", span, partial(read, letters="row"))
LETTERS_AS_COLUMNS = Notation("spreadsheet", span, partial(read, letters="column"))
