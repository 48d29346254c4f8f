"""The shortest way from a digit that is known to be wrong to a contradiction."""

from collections.abc import Iterator, Sequence

from skycage.reasoning.facts import Candidate
from skycage.reasoning.justifying import History, Node, trial_in, trial_of
from skycage.reasoning.reasoner import Reasoner
from skycage.reasoning.scanning.deduction import Deduction
from skycage.reasoning.techniques.trials import Trial
from skycage.reasoning.trial_search import NO_LIMIT, supposition

# The search is run with steps under each of these costs, and the shortest result is kept.
STEP_LIMITS = (9, 20, 37, 60)
# A refutation that takes no more effort than this is not worth improving on.
SHORT_ENOUGH = 90
# A supposition is followed for at most this many steps, which bounds the wait on a large grid.
MOST_STEPS = 300


def shortest_refutation(reasoner: Reasoner, wrong: Sequence[Candidate]) -> Trial | None:
    """A trial that refutes one of these candidates, or None if none was found."""
    size, digits = reasoner.puzzle.size, reasoner.puzzle.digits
    numbered = [(r * size + c, digits.index(digit)) for (r, c), digit in wrong]
    best: tuple[float, Trial] | None = None
    for limit in (*STEP_LIMITS, NO_LIMIT):
        if best and (best[0] <= SHORT_ENOUGH or limit == NO_LIMIT):
            break
        for cell, rank in numbered:
            for trial in _trials(reasoner, cell, rank, limit):
                effort = trial.effort()
                best = (effort, trial) if not best or effort < best[0] else best
    return best and best[1]


def _trials(reasoner: Reasoner, cell: int, rank: int, limit: int) -> Iterator[Trial]:
    """One by the cheapest steps and one by the fewest rounds, since either may be the shorter."""
    if greedy := reasoner.trials.refute(cell, rank, limit, 0, MOST_STEPS)[0]:
        yield trial_of(greedy.trial_steps, reasoner.position())
        with reasoner.supposing():
            history = _breadth_first(reasoner, supposition(cell, rank), limit)
        if history:
            yield trial_in(history)


def _breadth_first(reasoner: Reasoner, supposed: Deduction, limit: int) -> History | None:
    """Take all the open deductions, round after round, until there is a contradiction."""
    history, pencil, deductions = History(), reasoner.pencil, [supposed]
    while deductions:
        reasoner.deadline.check()
        position, seen = reasoner.position(), len(history.nodes)
        for deduction in sorted(deductions, key=lambda deduction: deduction.cost):
            if _is_still_news(reasoner, deduction):
                since = pencil.clock
                pencil.apply(deduction)
                history.add(Node(deduction, position, seen))
                if end := reasoner.finder.contradiction(since):
                    history.add(Node(end, reasoner.position(), len(history.nodes)))
                    return history
        deductions = reasoner.finder.all_open(limit) if len(history.nodes) > seen else []
    return None


def _is_still_news(reasoner: Reasoner, deduction: Deduction) -> bool:
    """Whether it still applies, after the other deductions of its round."""
    pencil = reasoner.pencil
    if deduction.placements:
        return all(
            pencil.mask(c) >> rank & 1 and not pencil.is_placed(c)
            for c, rank in deduction.placements
        )
    return any(pencil.mask(cell) & mask for cell, mask in deduction.removals)
