"""Finding the notation that the next lines of a text are in, by trying each in turn."""

from collections.abc import Sequence

from skycage.errors import ParseError
from skycage.formats.draft import Draft
from skycage.formats.lines import MAX_TEXT, TOO_LONG, Line, Window
from skycage.formats.notation import Notation, Reading
from skycage.formats.words import margins, rule_lines
from skycage.model import Puzzle


def succeeded(reading: Reading | None) -> bool:
    return reading is not None and isinstance(reading.outcome, Puzzle)


def read_as(notation: Notation, lines: Sequence[Line], margin: Sequence[Line]) -> Reading:
    """Read one puzzle from its own lines and those around it."""
    draft, first = Draft([*lines, *margin]), lines[0]
    try:
        if sum(len(line.raw) for line in draft.lines) > MAX_TEXT:
            raise first.error(TOO_LONG)
        stated = margins.read(draft, margin, first) if margin else []
        notation.read(draft, lines)
        rule_lines.read_givens(draft, stated)
        puzzle = draft.finish()
    except ParseError as error:
        if notation.looks_like and any(line.number == error.line for line in lines):
            error.cause += f" (in what looks like {notation.looks_like})"
        return Reading(error, notation.name, first.number)
    notes = draft.notes_with_remedies()
    return Reading(puzzle, notation.name, first.number, notes, None, draft.guessed_order)


def best_reading(
    window: Window, notations: Sequence[Notation], above: Sequence[Line]
) -> tuple[Reading | None, int]:
    """A reading of the next lines, and the number of lines that it covers. None are taken.

    The first notation that succeeds is chosen. Failing that, the one that covers the most lines
    gives its error. The reading is None if the lines have the shape of no notation.
    """
    closest, closest_count = None, 0
    for notation in notations:
        if count := notation.span(window):
            # A puzzle of one line is answered at once, without waiting for the next line.
            below = margins.below(window, count, notations) if count > 1 else []
            reading = read_as(notation, window.lines(count), [*above, *below])
            # One row of a faulty grid may pass for a list of rim clues, which would hide the fault.
            if succeeded(reading) and (count > 1 or closest_count < len(window.text(0).split())):
                return reading, count + len(below)
            if count + len(below) > closest_count:
                closest, closest_count = reading, count + len(below)
    return closest, closest_count
