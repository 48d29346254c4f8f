"""What the `audit` command prints for one puzzle."""

from collections.abc import Sequence

from skycage.analysis import auditing
from skycage.cli.batch import Answer
from skycage.cli.console import Exit
from skycage.cli.paragraphs import paragraphs
from skycage.formats.json_results import to_json
from skycage.model import Puzzle
from skycage.model.grid import cell_name
from skycage.runtime.deadline import Deadline
from skycage.text.messages import Argument, Message, listing
from skycage.text.wording import said

MOST_SUSPECTS = 5


def audit(as_json: bool, timeout: float | None, puzzle: Puzzle, _: str) -> Answer:
    deadline = Deadline(timeout)
    found = auditing.audit(puzzle, timeout=timeout)
    remark = (
        "" if found.complete else f"{deadline.what_ran_out()} ran out; the report is incomplete"
    )
    status = Exit.NO_SOLUTION if found.status == "none" else Exit.ANSWERED
    status = status if found.complete else Exit.RAN_OUT
    if as_json:
        return Answer(to_json(found), status, remark, has_advice=bool(found.advice))
    return Answer(paragraphs(_report(found)), status, remark, has_advice=bool(found.advice))


def _report(found: auditing.Audit) -> list[str]:
    lines = [] if found.status == "unknown" else [said(Message(f"status.{found.status}"))]
    lines += [*found.advice, *_line("audit.otherwise", found.advice)]
    lines += _line("audit.ambiguous", found.ambiguous, cells=listing(found.ambiguous))
    givens = " ".join(f"{cell_name((r, c))}={digit}" for r, c, digit in found.givens)
    lines += _section("audit.givens", [f"givens: {givens}"] if givens else [])
    is_sound, is_broken = (found.complete and found.status == s for s in ("unique", "none"))
    lines += _line("audit.minimal", is_sound and not found.redundant)
    if found.redundant:
        lines += _section("audit.redundant", [clue.text for clue in found.redundant])
        lines += _section("audit.sufficient", [clue.text for clue in found.sufficient])
    lines += _section("audit.conflict", [clue.text for clue in found.conflict])
    lines += _section("audit.suspects", [each.text for each in found.suspects[:MOST_SUSPECTS]])
    lines += _line("audit.beware", found.suspects[1:])
    return lines + _line("audit.hopeless", is_broken and not found.suspects)


def _line(id: str, is_wanted: object, **arguments: Argument) -> list[str]:
    return [said(Message(id, (), **arguments))] if is_wanted else []


def _section(id: str, items: Sequence[str]) -> list[str]:
    return [*_line(id, items), *(f"  {item}" for item in items)]
