"""Calcudoku as a list of cages: a target, a sign and cells, in any order and punctuation.

`cage_entries` strips the punctuation, and `cage_layouts` finds out what the numbers mean.
"""

import re
from collections.abc import Sequence

from skycage.errors import ParseError
from skycage.formats import cages
from skycage.formats.draft import Draft
from skycage.formats.lines import Line, Token, Window
from skycage.formats.notation import is_size_header, size_header
from skycage.formats.typed.cage_entries import Entry, Punctuation, atoms_in
from skycage.formats.typed.cage_layouts import Interpretation, interpret
from skycage.formats.words.prose import DATE
from skycage.model import MAX_SIZE
from skycage.text.safe import short_repr

MAX_LINES = MAX_SIZE**2 + 2
MAX_LINE_LENGTH = 30_000
# One of this many first lines has to be unmistakably a cage.
OPENING_LINES = 4
_EXAMPLE = "write a clue and its cells, as in: 12+ r1c1 r1c2"
_PAIRS_NOTE = ("pairs were taken as row, column", "column-row", "swaps that")
_INDICES_NOTE = ("cells were counted along the rows", "column-row", "goes down the columns")


def span(window: Window) -> int:
    """The lines that look like entries, up to where the next list starts."""
    count = start = _header_length(window)
    entries: list[Entry] = []
    seen: set[str] = set()
    before, entry, is_clear = None, _entry(window, start), False
    while entry and count < MAX_LINES and (is_clear or count < start + OPENING_LINES):
        cells = {cell.text.lower() for cell in entry.of("cell", "pair")}
        if before and _starts_next_list(window, count, before, bool(cells & seen)):
            break
        if seen and not cells and not entry.of("sign") and _ends_explicit_list(window, count):
            break
        after = _entry(window, count + 1)
        if _is_prose(entry, [before, after]):
            break
        is_clear = is_clear or _is_clearly_a_cage(entry)
        seen |= cells
        entries.append(entry)
        count, before, entry = count + 1, entry, after
    if len(entries) == 1 and entries[0].unknown_words:
        # One line with words is a remark, such as `Note that r1c1 is 3`, unless it is a whole list.
        is_clear &= _has_several(entries[0]) or _is_bracketed(entries)
    return count if is_clear and not _are_clues_of_labels(entries) else 0


def _ends_explicit_list(window: Window, index: int) -> bool:
    """Whether bare numbers start the next puzzle: they are a size, or no cell is missing."""
    if is_size_header(window.text(index)):
        return True
    found = interpret(window.lines(index))
    return found.is_exact_cover and found.is_explicit()


def _are_clues_of_labels(entries: Sequence[Entry]) -> bool:
    """In `R1 = 8x, R2 = 6x` the names are a letter grid's labels, and not a column of cells."""
    if any(entry.atoms[0].kind != "cell" for entry in entries):
        return False
    names = [cell for entry in entries for cell in entry.of("cell")]
    is_one_letter = all(map(_has_letter, names)) and len({name.text[0] for name in names}) == 1
    return is_one_letter and 1 < len(names) == sum(len(entry.numbers) for entry in entries)


def _header_length(window: Window) -> int:
    """The lines for the size, and for the number of cages or an opening bracket."""
    if size_header(window.text(0)) is None:
        return 0
    return 1 + bool(re.fullmatch(r"[0-9]{1,3}|[\[({]", window.text(1)))


def _entry(window: Window, index: int) -> Entry | None:
    """The line as an entry, if it looks like one or like several, even with a typing error."""
    text = window.text(index)
    is_size = is_size_header(text) and " " not in text
    if is_size or len(text) > MAX_LINE_LENGTH or not re.search("[0-9]", text):
        return None
    is_date = re.fullmatch(DATE, text)
    is_towers = re.search(r"(?<!\S)[._] [._0-9]|^[\[({ ]*(?:[0-9] +){15}", text)
    if is_date or is_towers:
        return None
    entry = Entry(atoms_in([window[index]]))
    is_run_of_clues = _has_several(entry) and not re.search("[,;]", window[index].cleaned)
    return entry if entry.has_cage() and not is_run_of_clues else None


def _has_several(entry: Entry) -> bool:
    """Whether there are more signs than one cage can have, with a bullet or a negative target."""
    return len(entry.of("sign")) > 2


def _is_bracketed(entries: Sequence[Entry]) -> bool:
    """Whether there are brackets around more than a pair, as in a program's list."""
    return any(atom.depth for entry in entries for atom in entry.atoms)


def _starts_next_list(window: Window, index: int, before: Entry, repeats_a_cell: bool) -> bool:
    """A list may end at a blank line or a size comment, or after a line with several cages."""
    is_break = window[index].after_gap or _hash_size(window[index]) is not None
    if is_break and repeats_a_cell:
        return True
    is_single_spaced = index > 2 and not window[index - 1].after_gap
    may_end = (is_break and is_single_spaced) or (index <= 2 and _has_several(before))
    return may_end and interpret(window.lines(index)).is_exact_cover


def _is_prose(entry: Entry, neighbours: Sequence[Entry | None]) -> bool:
    """Words make a line prose, unless a neighbour has them too or it is plainly a faulty cage."""
    words = {word for word in entry.unknown_words if len(word) > 2}
    if not words:
        return False
    has_size = re.search(r"\b([0-9]+)[x*]\1\b", entry.atoms[0].token.line.text)  # as a title has
    is_template = entry.of("sign") and not has_size
    if is_template and any(other and words <= other.unknown_words for other in neighbours):
        return False
    is_short = len(words) < 3 and entry.of("sign", "number")
    is_faulty_cage = entry.of("cell", "pair") and (is_short or all(neighbours))
    return not is_faulty_cage


def _is_clearly_a_cage(entry: Entry) -> bool:
    """Numbers with dashes among them might as well be a row of Towers."""
    if entry.of("cell", "pair"):
        return bool(entry.of("sign", "number"))
    return len(entry.numbers) > 1 and any(sign.text != "-" for sign in entry.of("sign"))


def _hash_size(line: Line) -> int | None:
    """The size in a comment such as `# 6` above the line, which is how neknek gives it."""
    return size_header(line.comment.removeprefix("#"))


def read(
    draft: Draft,
    lines: Sequence[Line],
    letters: str = "",
    column_first: bool = False,
    must_cover: bool = False,
) -> None:
    """`letters` says whether a letter names a "row" or a "column"; convention decides otherwise.

    Cells may be left in no cage only in a plain list whose cells are explicit and count from 1.
    In any other, it is the covering that shows how the cells are meant and that the list is whole.
    """
    stated_size = draft.stated_size.number() if draft.stated_size else None
    found = interpret(lines, _hash_size(lines[0]) or stated_size)
    fitting = {parts.entry for parts in found.parts}
    for entry in found.entries:
        if entry not in fitting:
            raise _misfit(entry)
    size = draft.set_size(found.size, lines[0])
    punctuation = Punctuation(found.entries)
    clues = [punctuation.clue(entry, target, len(cells)) for entry, target, cells in found.parts]
    # neknek's files have a size comment and their signs first.
    is_neknek = _hash_size(lines[0]) is not None and not any(c.text[0].isdigit() for c in clues)
    letters = letters or _assume_letters(draft, found, "row" if is_neknek else "column")
    is_usual = found.is_explicit() and found.base == 1
    if not (is_usual or column_first or found.entries[0].of("cell")):
        draft.assume(*_INDICES_NOTE if found.layout.cells == "indices" else _PAIRS_NOTE)
    draft.fields["cages"] = []
    for clue, (_, _, cells) in zip(clues, found.parts, strict=True):
        region = []
        for token, numbers in cells:
            is_named = token.text[0].isalpha()
            is_swapped = (letters == "row" and _has_letter(token)) if is_named else column_first
            row, column = found.cell(numbers)[:: -1 if is_swapped else 1]
            if max(row, column) >= size:
                raise token.error(f"{short_repr(token.text)} is outside the {size}x{size} grid")
            draft.places[row, column] = token
            region.append((row, column))
        draft.fields["cages"].append(cages.make_cage(draft, clue, region))
    if uncaged := cages.uncaged(draft):
        if must_cover or _is_bracketed(found.entries) or not is_usual:
            counting = f"counting from {found.base}, {uncaged}"
            raise lines[-1].error(f"the cages do not cover a {size}x{size} grid: {counting}")
        draft.notes.append(f"{uncaged}; is a line missing?")


def _has_letter(cell: Token) -> bool:
    return cell.text[0].isalpha() and cell.text[1:].isdigit()


def _assume_letters(draft: Draft, found: Interpretation, letters: str) -> str:
    """Returns `letters`, and notes that assumption if any cell has a letter."""
    if any(_has_letter(cell) for entry in found.entries for cell in entry.of("cell")):
        other = "spreadsheet" if letters == "row" else "neknek"
        draft.assume(f"letters were taken as {letters}s", other, "swaps that")
    return letters


def _misfit(entry: Entry) -> ParseError:
    """The error for an entry that does not have the layout of the others."""
    first = entry.atoms[0].token
    if not entry.of("number"):
        return first.error(f"this line has no clue; {_EXAMPLE}")
    if len(entry.numbers) == 1 and not entry.of("cell"):
        return first.error(f"this clue has no cells; {_EXAMPLE}")
    return first.error(f"the numbers here are not a target and cells like the others; {_EXAMPLE}")
