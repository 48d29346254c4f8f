"""The clues of a letter grid: each with its cage's label, or bare and in the labels' order."""

import re
from collections.abc import Mapping, Sequence

from skycage.errors import ParseError
from skycage.formats import cages
from skycage.formats.draft import Draft
from skycage.formats.lines import Line, Token
from skycage.text.safe import short_repr

# `a = 12+`, or any of `a 12+`, `a12+`, `a. +12`, `a -> 12+` and `a: 12+`.
_LABELLED = re.compile(
    r"\w{1,3} *="
    rf"|(?!or\d)[^\W\d]{{1,2}}\d{{0,3}}? *+(?:\. |->|:)? *+(?:{cages.SIGN}|%)? *+-?\d"
)
# A list without labels may put its signs either way round, or all first, or all last.
_BARE_CLUES = (
    rf"{cages.CLUE}(?!\S)",
    rf"(?:{cages.SIGN} *-?)?[0-9]+(?!\S)",
    rf"-?[0-9]+(?: *{cages.SIGN})?(?!\S)",
)


def is_labelled(text: str) -> bool:
    """Whether the text starts like a label and its clue, even with a typing error."""
    return bool(_LABELLED.match(text)) and ("=" in text or not text[0].isdigit())


def is_bare(text: str) -> bool:
    """Whether the text starts with a number or a sign, as a clue without a label does."""
    return bool(re.match(rf"(?:{cages.SIGN} *)?-?[0-9]", text)) and "=" not in text[:-1]


def count_in(text: str) -> int:
    """About how many clues a line has."""
    return text.count("=") or len(re.findall("[0-9]+", text))


def read(draft: Draft, lines: Sequence[Line], cell_counts: Mapping[str, int]) -> dict[str, Token]:
    """The clue of each label. `cell_counts` has the labels in reading order."""
    numbers = sum(count_in(line.text) for line in lines)
    has_numbered_cages = min(cell_counts).isdigit() and numbers > 1.5 * len(cell_counts)
    if has_numbered_cages or any(is_labelled(line.text.lstrip()) for line in lines):
        return _labelled(lines, cell_counts)
    if before_labels := _before_labels(lines, cell_counts):
        return before_labels
    clues = _bare(lines, cell_counts)
    if clues and list(clues) != list(cell_counts):
        draft.notes.append("clues without labels were taken in the labels' alphabetical order")
    return clues


def _labelled(lines: Sequence[Line], cell_counts: Mapping[str, int]) -> dict[str, Token]:
    known = "|".join(sorted(map(re.escape, cell_counts), key=len, reverse=True))
    unbroken = "(?![0-9])" if min(cell_counts).isdigit() else ""
    pattern = re.compile(
        rf" *({known}){unbroken}( *= *|\. +| *-> *| *: *(?=.*?[0-9])| *)({cages.CLUE})(?![\w.])"
    )
    clues: dict[str, Token] = {}
    for line in lines:
        position = 0
        while position < len(line.text):
            match = pattern.match(line.text, position)
            if not match:
                raise _unreadable(line, position, cell_counts)
            label, clue = match[1], Token(match[3], line, match.start(3) + 1)
            if label in clues:
                raise clue.error(f"cage {short_repr(label)} has two clues; remove one")
            if match[2].endswith(":") and clue.text.isdigit() and cell_counts[label] > 1:
                raise clue.error(
                    f"':' may mean 'is' or division; write {label} = {clue.text}/ or ?"
                )
            clues[label], position = clue, match.end()
    return clues


def _unreadable(line: Line, position: int, known: Mapping[str, int]) -> ParseError:
    """The error for a line of clues that cannot be read beyond `position`."""
    rest = line.text[position:].lstrip()
    column = len(line.text) - len(rest) + 1
    label = re.match(r"[^\W\d]+|\w+(?= *=)", rest)
    if label and label[0] not in known:
        advice = "; labels are case-sensitive" if label[0].swapcase() in known else ""
        cause = f"there is a clue for {short_repr(label[0])}, but no such cage{advice}"
    else:
        cause = f"cannot read {short_repr(rest)}; write a label and its clue, as in a = 12+"
    return line.error(cause, column)


def _before_labels(lines: Sequence[Line], known: Mapping[str, int]) -> dict[str, Token]:
    """The clues if each line is a clue and then its label, as in `12+ a`."""
    clues = {}
    for line in lines:
        if match := re.fullmatch(rf" *({cages.CLUE}) +([^\W\d]\w*)", line.text):
            clues[match[2]] = Token(match[1], line, match.start(1) + 1)
    return clues if len(clues) == len(lines) and clues.keys() == known.keys() else {}


def _bare(lines: Sequence[Line], cell_counts: Mapping[str, int]) -> dict[str, Token]:
    """Give unlabelled clues to the labels in alphabetical order, the first label's case first."""
    upper_first = next(iter(cell_counts)).isupper()
    labels = sorted(cell_counts, key=lambda k: (len(k), k.isupper() != upper_first, k))

    def misfits(clues: list[Token]) -> int:
        """In `1 * 8`, the sign belongs to the number whose cage has several cells."""
        if len(clues) != len(labels):
            return len(labels) + 1
        pairs = zip(labels, clues, strict=True)
        return sum(clue.text.isdigit() != (cell_counts[label] == 1) for label, clue in pairs)

    ways = ([t for line in lines for t in line.tokens(rf"{clue}|\S+")] for clue in _BARE_CLUES)
    found = min(ways, key=misfits)
    if found and len(found) != len(labels):
        cause = f"there are {len(labels)} cages, but {len(found)} clues in label order"
        raise found[min(len(found) - 1, len(labels))].error(cause)
    return dict(zip(labels, found, strict=False))
