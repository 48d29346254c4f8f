"""What the `audit` command prints for one puzzle."""

from collections.abc import Sequence

from skycage.analysis import auditing
from skycage.cli.batch import Answer
from skycage.cli.console import Exit
from skycage.cli.paragraphs import paragraphs
from skycage.formats.json_results import to_json
from skycage.model import Puzzle
from skycage.runtime.deadline import Deadline
from skycage.text.english import STATUS_SENTENCES, cell_name, cell_names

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
    lines = [] if found.status == "unknown" else [STATUS_SENTENCES[found.status]]
    if found.advice:
        lines += [*found.advice, "Otherwise a clue is at fault."]
    if found.ambiguous:
        lines.append(f"The solutions differ in {cell_names(found.ambiguous)}.")
    givens = " ".join(f"{cell_name((r, c))}={digit}" for r, c, digit in found.givens)
    lines += _section("Giving this would leave one:", [f"givens: {givens}"] * bool(givens))
    if found.status == "unique" and found.complete and not found.redundant:
        lines.append("Every clue is needed.")
    lines += _section("Any one of these can be dropped:", [clue.text for clue in found.redundant])
    if found.redundant:
        lines += _section(
            "These are enough, with none to spare:", [c.text for c in found.sufficient]
        )
    lines += _section("These cannot all hold:", [clue.text for clue in found.conflict])
    listed = found.suspects[:MOST_SUSPECTS]
    lines += _section("The likeliest mends:", [suspect.text for suspect in listed])
    if len(listed) > 1:
        lines.append("A wrong mend makes a different puzzle, so check against the original.")
    if found.status == "none" and found.complete and not found.suspects:
        lines.append("No single clue or wall mends it: several are wrong, or a rule is.")
    return Answer(paragraphs(lines), status, remark, has_advice=bool(found.advice))


def _section(heading: str, items: Sequence[str]) -> list[str]:
    return [heading, *(f"  {item}" for item in items)] if items else []
