"""Findings as a reader gets them: applied to the grid, and with runs of small ones merged."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, cast

from skycage.errors import ExhaustedError
from skycage.model import Cell
from skycage.reasoning.facts import Is
from skycage.reasoning.finding import Finding
from skycage.reasoning.justifying import Move
from skycage.reasoning.ladder import LADDER
from skycage.reasoning.reasoner import Reasoner
from skycage.reasoning.scanning.deduction import Deduction
from skycage.reasoning.techniques.singles import NakedSingle

# A row, a column and a digit.
Triple = tuple[int, int, int]


class Step(NamedTuple):
    """`placements` and `eliminations` are (row, column, digit).

    A placed digit leaves the other cells of its houses without that being listed. `cells` are those
    that the step looks at. A merged step has the name of its hardest `technique`.
    """

    technique: str
    text: str
    cells: list[Cell]
    placements: list[Triple]
    eliminations: list[Triple]
    trial: bool = False


class Played(NamedTuple):
    """A finding, and what it changed in the reader's grid."""

    technique: str
    finding: Finding
    placements: list[Triple]
    eliminations: list[Triple]


def play(reasoner: Reasoner, moves: Iterable[Move]) -> Iterator[Played]:
    """Apply the moves' conclusions. A move is left out if earlier ones have done all its work."""
    size, digits, pencil = reasoner.puzzle.size, reasoner.puzzle.digits, reasoner.pencil
    for technique, finding, _ in moves:
        change, played = Deduction(technique, 0, 1), Played(technique, finding, [], [])
        for fact in finding.conclusions:
            cell = fact.cell[0] * size + fact.cell[1]
            if isinstance(fact, Is):
                change.placements.append((cell, digits.index(fact.digit)))
                played.placements.append((*fact.cell, fact.digit))
                continue
            for rank, digit in enumerate(digits):
                if pencil.mask(cell) >> rank & 1 and not fact.allows(digit):
                    change.removals.append((cell, 1 << rank))
                    played.eliminations.append((*fact.cell, digit))
        if played.placements or played.eliminations:
            pencil.apply(change)
            yield played


def merged(sequence: Iterable[Played]) -> Iterator[Step]:
    """A step is a run of like findings, and any digits that they leave alone in a cell."""
    run: list[Played] = []
    singles: list[Played] = []
    try:
        for played in sequence:
            if _is_left_alone(played, run):
                singles.append(played)
                continue
            kind, longest = played.finding.RUN
            length = sum(other.finding.RUN_SHARE for other in (*run, played))
            if run and (singles or kind != run[0].finding.RUN[0] or length > longest):
                yield _step(run, singles)
                run, singles = [], []
            run.append(played)
    except ExhaustedError:
        yield from [_step(run, singles)] if run else []  # what was found in time is not lost
        raise
    yield from [_step(run, singles)] if run else []


def _is_left_alone(played: Played, run: Sequence[Played]) -> bool:
    if not (run and isinstance(played.finding, NakedSingle)):
        return False
    return any(gone[:2] == played.placements[0][:2] for gone in run[-1].eliminations)


def _step(run: Sequence[Played], singles: Sequence[Played]) -> Step:
    findings = [played.finding for played in run]
    endings = []
    for single in singles:
        cell = single.placements[0][:2]
        lost = [gone[2] for played in run for gone in played.eliminations if gone[:2] == cell]
        endings.append(cast(NakedSingle, single.finding).follow_up(lost))
    technique = max((played.technique for played in run), key=lambda name: LADDER[name].base)
    return Step(
        technique,
        " ".join([findings[0].run_sentence(findings), *endings]),
        sorted({cell for finding in findings for cell in finding.cells()}),
        [placement for played in (*run, *singles) for placement in played.placements],
        [elimination for played in run for elimination in played.eliminations],
        technique == "trial",
    )
