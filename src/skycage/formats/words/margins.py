"""The lines above and below a puzzle: rule lines, prose, and an answer that came with it."""

import re
from collections.abc import Sequence
from itertools import takewhile

from skycage.errors import ParseError
from skycage.formats import json_text
from skycage.formats.draft import Draft
from skycage.formats.lines import Line, Window
from skycage.formats.notation import Notation
from skycage.formats.words import prose, rule_lines
from skycage.formats.words.rule_lines import Statement
from skycage.model import MAX_SIZE, SIDES

# Enough for every given of the largest grid to have a line of its own.
MAX_LINES = 700
TOO_MANY_LINES = f"a puzzle may have at most {MAX_LINES} lines of words around it"
_RIM_HEADING = r"(?i)clue|hint|constraint|side|edge|border|rim|view|visib"


def read(draft: Draft, margin: Sequence[Line], first_of_puzzle: Line) -> list[Statement]:
    """Put the rules, the title and the sides in the draft. Returns all that the lines state."""
    stated = {line: rule_lines.statements(line) for line in margin}
    found = [statement for statements in stated.values() for statement in statements]
    rule_lines.read_rules(draft, found)
    implied = prose.read(draft, [line for line in margin if not stated[line]], first_of_puzzle)
    rule_lines.read_rules(draft, implied)
    rule_lines.read_sides(draft, found)
    return found + implied


def sides_in(lines: Sequence[Line]) -> set[str]:
    return {key for line in lines for key, _, _ in rule_lines.statements(line) if key in SIDES}


def stray_rule(margin: Sequence[Line], cause: str) -> ParseError | None:
    """The error for a margin that can be given to no puzzle, if anything in it matters."""
    try:
        found = read(Draft(margin), margin, margin[0])
    except ParseError as error:
        return error
    rules = [value.line for key, value, _ in found if key not in ("size", "title")]
    return rules[0].error(cause) if rules else None


def take_rule_line(window: Window) -> Line:
    """The next line. If it only names a side, the clues on the line below are joined to it."""
    (line,) = window.take(1)
    if re.fullmatch(r"[A-Za-z ]+:?", line.text) and sides_in([line]) and window.get(0):
        joined = line.rewritten(f"{line.cleaned} {window[0].cleaned}")
        if re.fullmatch(r"[][\d ._-]+", window.text(0)) and window.take(1):
            return joined
    return line


def _read_size_from_sides(draft: Draft, lines: Sequence[Line]) -> None:
    lengths = [len(draft.fields[side]) for side in SIDES if side in draft.fields]
    if not lengths:
        raise lines[0].error("the sides have no clues")
    draft.set_size(lengths[0], lines[0])


SIDES_ALONE = Notation("rule-lines", lambda window: 0, _read_size_from_sides)


def answer_length(window: Window) -> int:
    """The height of the Latin square that the next lines hold, or 0. It is a puzzle's answer."""

    def symbols(index: int) -> list[str]:
        text = window.text(index)[: 8 * MAX_SIZE]
        words = re.findall(r"[^][(){}| ]+", text)
        found = list(words[0]) if len(words) == 1 else words
        return found if all(word.isalnum() and len(word) < 3 for word in found) else []

    size = len(symbols(0))
    rows: list[list[str]] = []
    while 3 <= size <= MAX_SIZE and len(row := symbols(len(rows))) == len(set(row)) == size:
        rows.append(row)
        if len(rows) == size:
            return size * all(len(set(column)) == size for column in zip(*rows, strict=True))
    return 0


def clear_length(window: Window, notations: Sequence[Notation]) -> int:
    """How many next lines make one item of a margin that could not start a puzzle, or 0."""
    line = window.get(0)
    if not line or json_text.starts(window):
        return 0
    if rule_lines.is_rule_line(line):
        return 1
    if prose.is_prose(window.text(0)) and not any(each.span(window) for each in notations):
        return 1
    return answer_length(window)


def below(window: Window, start: int, notations: Sequence[Notation]) -> list[Line]:
    """The margin from `start` on, as far as it belongs to the puzzle above and not to the next.

    All of it does if it ends the input, unless it has a puzzle of its own. Otherwise only what
    comes before any blank line does, and only if there is one.
    """
    ahead, count = window.from_line(start), 0
    while count <= MAX_LINES and (length := clear_length(ahead.from_line(count), notations)):
        count += length
    if not ahead.get(count) and not _has_titled_sides(ahead.lines(count)):
        return ahead.lines(count)
    gaps = (index for index, line in enumerate(ahead.lines(count + 1)) if line.after_gap)
    return ahead.lines(next(gaps, 0))


def _has_titled_sides(margin: Sequence[Line]) -> bool:
    """Whether sides follow a title or a size, as opposed to a heading such as `Rim clues`."""
    before_sides = list(takewhile(lambda line: not sides_in([line]), margin))
    return len(before_sides) < len(margin) and any(
        prose.as_title(line) and not re.search(_RIM_HEADING, line.text)
        for line in before_sides
        if prose.is_prose(line.text) and not rule_lines.is_rule_line(line)
    )
