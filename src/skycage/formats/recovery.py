"""Finding where a faulty puzzle ends, so that it gives one error and spoils no other puzzle."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from skycage.errors import ParseError
from skycage.formats import json_text
from skycage.formats.detection import best_reading, succeeded
from skycage.formats.lines import Line, Window
from skycage.formats.notation import Notation, Reading
from skycage.formats.registry import is_id_or_link
from skycage.formats.typed import flat_list
from skycage.formats.words import margins, prose, rule_lines
from skycage.model import Puzzle

# Almost any few numbers make a puzzle in one of these notations.
_BARE_NUMBERS = ("bordered-grid", flat_list.NOTATION.name)
_LEAST_CLEAR_SIZE = 3


class Fault(NamedTuple):
    """What a faulty puzzle leaves in doubt about the next one.

    `rule_line` is the number of a line whose rule may have been meant for the next puzzle.
    `numbers` counts the numbers in a text that may have been a rim, whose givens would follow.
    """

    line: int
    rule_line: int | None
    numbers: int

    def may_go_on_in(self, puzzle: Puzzle, notation: str) -> bool:
        """Whether what reads as a puzzle is more likely a scrap of the faulty one."""
        return notation in _BARE_NUMBERS and (puzzle.size < _LEAST_CLEAR_SIZE or not puzzle.clues)

    def doubt_about(self, puzzle: Puzzle, notation: str, above: Sequence[Line]) -> str:
        """Why the next puzzle cannot be trusted as it was read, if there is a reason."""
        faulty = f"the faulty one at line {self.line}"
        if self.rule_line and not _first_rule(above):
            return f"the rule in line {self.rule_line} may be for this puzzle, or for {faulty}"
        rows = puzzle.size + 2
        if notation == "bordered-grid" and abs(self.numbers - 4 * rows) < rows:
            return f"this may be a puzzle, or the givens of {faulty}"
        return ""


def recover(
    window: Window,
    notations: Sequence[Notation],
    above: Sequence[Line],
    failed: Reading,
    count: int,
    earlier: Fault | None,
) -> tuple[Reading, Fault]:
    """Take the lines of a faulty puzzle, which seemed to have `count` of them, and give its error.

    Raises that error if no other puzzle starts within `MAX_LINES`, as in an endless stream of junk.
    """
    end = 1
    while window.get(end):
        if end > margins.MAX_LINES:
            assert isinstance(failed.outcome, ParseError)
            raise failed.outcome
        if _starts_next_puzzle(window, end, notations, count):
            break
        end += 1
    if end < count:  # the error may be about lines of the next puzzle, so read again without them
        shorter = best_reading(Window(window.lines(end)), notations, above)[0]
        failed = shorter if shorter and not succeeded(shorter) else failed
    lines = window.take(end)
    if _has_whole_shape(lines, notations):
        return failed, Fault(lines[0].number, None, 0)
    words = [*above, *(line for line in lines if _is_in_words(line))]
    rule_line = _first_rule(words) or (earlier and earlier.rule_line)
    numbers = sum(len(re.findall("[0-9]+", line.text)) for line in lines)
    return failed, Fault(lines[0].number, rule_line, numbers)


def _has_whole_shape(lines: Sequence[Line], notations: Sequence[Notation]) -> bool:
    """Whether the lines were plainly one puzzle, which has then used up the rules around it."""
    reading, count = best_reading(Window(lines), notations, ())
    if not reading or count < len(lines):
        return False
    is_grid = count > _LEAST_CLEAR_SIZE and reading.notation != flat_list.NOTATION.name
    return is_grid or succeeded(reading) or is_id_or_link(lines[0].raw)


def _is_in_words(line: Line) -> bool:
    return rule_lines.is_rule_line(line) or prose.is_prose(line.text.strip())


def _first_rule(lines: Sequence[Line]) -> int | None:
    error = margins.stray_rule(lines, "") if lines else None
    return error.line if error else None


def _starts_next_puzzle(
    window: Window, index: int, notations: Sequence[Notation], faulty_count: int
) -> bool:
    """Whether a new puzzle starts at `index`, below a faulty one of about `faulty_count` lines."""
    ahead, after_gap = window.from_line(index), window[index].after_gap
    if json_text.starts(ahead) or (after_gap and index >= faulty_count):
        return True
    is_double_spaced = index > 1 and window[index - 1].after_gap
    # No blank line is needed before a size, or between puzzles of one line each.
    if (after_gap and not is_double_spaced) or len(ahead.text(0)) < 3:
        reading = best_reading(ahead, notations, ())[0]
        return succeeded(reading) or (reading is not None and faulty_count <= 1)
    return faulty_count <= 1 and (is_id_or_link(ahead[0].raw) or flat_list.span(ahead) == 1)
