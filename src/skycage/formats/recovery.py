"""Finding where a faulty puzzle ends, so that it gives one error and costs no other puzzle."""

from collections.abc import Sequence

from skycage.errors import ParseError
from skycage.formats import json_text
from skycage.formats.detection import best_reading, succeeded
from skycage.formats.lines import Line, Window
from skycage.formats.notation import Notation, Reading
from skycage.formats.registry import is_id_or_link
from skycage.formats.typed import flat_list
from skycage.formats.words import margins


def recover(
    window: Window,
    notations: Sequence[Notation],
    above: Sequence[Line],
    failed: Reading,
    count: int,
) -> tuple[Reading, int]:
    """The error of a faulty puzzle, which seemed to have `count` lines, and its real length.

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
    return failed, end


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
