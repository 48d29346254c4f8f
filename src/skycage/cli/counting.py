"""The answers of `count`."""

import json

from skycage.cli.batch import Answer, print_now
from skycage.cli.console import Exit, digit_rows
from skycage.errors import ExhaustedError
from skycage.model import Puzzle
from skycage.model.verify import verified
from skycage.runtime.deadline import Deadline
from skycage.solver import Count, count, solutions


def count_answer(
    as_json: bool, listed: bool, limit: int | None, timeout: float | None, puzzle: Puzzle, _: str
) -> Answer:
    deadline = Deadline(timeout)
    number = _list(as_json, limit, timeout, puzzle) if listed else count(puzzle, limit, timeout)
    status, remark = Exit.ANSWERED if number else Exit.NO_SOLUTION, ""
    if not number.exact and number == limit:
        status, remark = Exit.ANSWERED, "stopped at the limit; there are more solutions"
    elif not number.exact:
        status, remark = (
            Exit.RAN_OUT,
            f"{deadline.what_ran_out()} ran out; there may be more solutions",
        )
    if as_json:
        keys = {"count": int(number), "exact": number.exact}
        output = f"], {json.dumps(keys)[1:]}\n" if listed else keys
        return Answer(output, status, remark if status == Exit.RAN_OUT else "")
    if listed:
        return Answer("", status, remark or f"{number} in all", routine=not remark)
    return Answer(f"{number}\n", status, remark)


def _list(as_json: bool, limit: int | None, timeout: float | None, puzzle: Puzzle) -> Count:
    """Print each solution as it comes, since there may be no end to them."""
    if as_json:
        label = {} if puzzle.id is None else {"id": puzzle.id}
        print_now(json.dumps({**label, "solutions": []}).removesuffix("]}"))
    found = 0
    try:
        for grid in solutions(puzzle, timeout):
            if found == limit:
                return Count(found, exact=False)
            verified(puzzle, grid)
            print_now(", " * bool(found) + json.dumps(grid) if as_json else digit_rows(grid) + "\n")
            found += 1
    except ExhaustedError:
        return Count(found, exact=False)
    return Count(found)
