"""Other readings of a puzzle that give it exactly one solution.

A puzzle that seems broken has often only been misread. These sentences say so, and name the rule
or the flag that mends the reading.
"""

from skycage.formats.typed import flat_list
from skycage.model import Grid, Puzzle
from skycage.runtime.deadline import NEVER, Deadline
from skycage.solver.budget import Budget
from skycage.text.messages import Message, sentences
from skycage.text.wording import said

# Nobody asked for the advice, so it must not hold up the answer for long.
MOST_TURNS = 300


def about_rules(puzzle: Puzzle, deadline: Deadline = NEVER) -> list[str]:
    """Whether a puzzle has no solution, but one with the wider rule for hidden operators."""
    hides_long_cage = any(cage.op == "?" and len(cage.cells) > 2 for cage in puzzle.cages)
    if puzzle.any_operator or not hides_long_cage:
        return []
    solution = _only_solution(puzzle.replace(any_operator=True), deadline)
    # The wider rule keeps every solution, so the puzzle has none if it does not have this one.
    if not solution or _only_solution(puzzle, deadline):
        return []
    return [said(Message("audit.any_operator"))]


def about_order(puzzle: Puzzle, guessed_order: str, deadline: Deadline = NEVER) -> list[str]:
    """For a puzzle from a flat list: whether the order that was not guessed gives one solution."""
    advice = _other_order(puzzle, guessed_order, deadline) if guessed_order else None
    return [said(advice)] if advice else []


def _other_order(puzzle: Puzzle, guessed_order: str, deadline: Deadline) -> Message | None:
    order = flat_list.OTHER_ORDER[guessed_order]
    solution = _only_solution(flat_list.reordered(puzzle, order), deadline)
    own = solution and _only_solution(puzzle, deadline)
    if solution == own:
        return None
    id, notation = "audit.order_too" if own else "audit.order", Message("name.notation", name=order)
    return Message(id, order=Message(f"audit.{order}"), notation=notation)


def about_unsolvable(puzzle: Puzzle, deadline: Deadline) -> list[str]:
    """All the advice for a puzzle that has no solution, however it was written."""
    found = about_rules(puzzle, deadline)
    for guessed_order in flat_list.ORDERS if puzzle.rim_clues and not puzzle.cages else ():
        if advice := _other_order(puzzle, guessed_order, deadline):
            found.append(said(sentences(Message("audit.flat_list"), advice)))
    return found


def _only_solution(puzzle: Puzzle, deadline: Deadline) -> Grid | None:
    result = Budget(MOST_TURNS, deadline=deadline).solve(puzzle)
    return result.solution if result.status == "unique" else None
