"""Finding the notation that the next lines of a text are in, by trying each in turn."""

from collections.abc import Sequence
from typing import NamedTuple

from skycage.errors import ParseError
from skycage.formats import rule_lines
from skycage.formats.lines import MAX_TEXT, TOO_LONG, Line, Window
from skycage.formats.notation import Draft, Notation
from skycage.model import Puzzle

# Enough for every given of the largest grid to have a line of its own.
MAX_RULE_LINES = 700


class Reading(NamedTuple):
    """The result of reading one puzzle: the puzzle, or the error that its text has.

    `line` is the number of its first line. `notes` tell the user what the reader had to assume.
    """

    outcome: Puzzle | ParseError
    notation: str
    line: int
    notes: Sequence[str] = ()
    id: str | int | None = None  # of a faulty puzzle, if that much could be read


def succeeded(reading: Reading | None) -> bool:
    return reading is not None and isinstance(reading.outcome, Puzzle)


def read_as(notation: Notation, lines: Sequence[Line], rules: Sequence[Line]) -> Reading:
    """Read one puzzle from its own lines and its rule lines."""
    draft = Draft([*rules, *lines])
    try:
        if sum(len(line.raw) for line in draft.lines) > MAX_TEXT:
            raise lines[0].error(TOO_LONG)
        rule_lines.read_rules(draft, rules)
        notation.read(draft, lines)
        rule_lines.read_givens(draft, rules)
        return Reading(draft.finish(), notation.name, lines[0].number, draft.notes)
    except ParseError as error:
        return Reading(error, notation.name, lines[0].number)


def best_reading(
    window: Window, notations: Sequence[Notation], rules: Sequence[Line]
) -> tuple[Reading | None, int]:
    """A reading of the next lines, and the number of lines that it covers. None are taken.

    The first notation that succeeds is chosen. Failing that, the one that covers the most lines
    gives its error. The reading is None if the lines have the shape of no notation.
    """
    closest, closest_count = None, 0
    for notation in notations:
        if count := notation.span(window):
            below = _rules_below(window, count) if count > 1 else []
            reading = read_as(notation, window.lines(count), [*rules, *below])
            # One row of a faulty grid may pass for a list of rim clues, which would hide the fault.
            if succeeded(reading) and (count > 1 or closest_count < len(window.text(0).split())):
                return reading, count + len(below)
            if count + len(below) > closest_count:
                closest, closest_count = reading, count + len(below)
    return closest, closest_count


def _rules_below(window: Window, start: int) -> list[Line]:
    """The rule lines from `start` on, if they belong to the puzzle above and not to the next.

    They do if they end the input, or if there is a blank line below them and none above.
    """
    rules: list[Line] = []

    def is_set_apart(line: Line) -> bool:
        return bool(rules) and line.after_gap and not rules[0].after_gap

    while (line := window.get(start + len(rules))) and rule_lines.is_rule_line(line):
        if len(rules) > MAX_RULE_LINES or is_set_apart(line):
            break
        rules.append(line)
    return rules if not line or is_set_apart(line) else []
