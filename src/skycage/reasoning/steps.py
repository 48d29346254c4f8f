"""Deductions as a reader gets them: worded, and with runs of trivial ones merged."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from skycage.model import Cell
from skycage.reasoning.deduction import Deduction
from skycage.reasoning.reasoner import Reasoner
from skycage.reasoning.wording import narrate
from skycage.reasoning.wording.view import View

SINGLES = ("last-cell", "cage-remainder", "naked-single", "hidden-single")
# The kinds of run that merge, and how many deductions one step may hold.
RUN_LENGTHS = {"single": 4, "one-cell-cage": 625, "extreme-clue": 4, "staircase": 6}

Candidate = tuple[int, int, int]


class Step(NamedTuple):
    """`placements` and `eliminations` are (row, column, digit). A placed digit leaves the other
    cells of its houses without that being listed. `cells` are those that the step looks at, and a
    merged step has the name of its hardest `technique`."""

    technique: str
    text: str
    cells: list[Cell]
    placements: list[Candidate]
    eliminations: list[Candidate]
    trial: bool = False


def runs(path: Sequence[Deduction]) -> list[list[Deduction]]:
    found: list[list[Deduction]] = []
    kind = None
    for deduction in path:
        previous, kind = kind, "single" if deduction.technique in SINGLES else deduction.technique
        if kind == previous and len(found[-1]) < RUN_LENGTHS.get(kind, 1):
            found[-1].append(deduction)
        else:
            found.append([deduction])
    return found


def hardest(run: Sequence[Deduction]) -> Deduction:
    return max(run, key=lambda deduction: deduction.cost)


def worded(reasoner: Reasoner, path: Sequence[Deduction]) -> Iterator[Step]:
    """Replay the path from the start, so that each sentence speaks of what the reader has."""
    reasoner.rewind()
    view = View(reasoner)
    for run in runs(path):
        texts, cells, placements, eliminations = list[str](), set(), [], []
        for deduction in run:
            reasoner.deadline.check()
            texts.append(narrate(view, deduction, is_first=not texts))
            cells |= {view.position(cell) for cell in view.cells_of(deduction)}
            for cell, rank in deduction.placements:
                placements.append((*view.position(cell), view.digits[rank]))
            for cell, mask in deduction.removals:
                eliminations += [(*view.position(cell), digit) for digit in view.digits_in(mask)]
            reasoner.pencil.apply(deduction)
        if run[0].technique == "one-cell-cage" and len(run) > 1:
            found = [placement for deduction in run for placement in deduction.placements]
            texts = [f"The one-cell cages give their digits: {view.placed(found)}."]
        technique = hardest(run).technique
        yield Step(
            technique,
            " ".join(texts),
            sorted(cells),
            placements,
            eliminations,
            technique == "trial",
        )
