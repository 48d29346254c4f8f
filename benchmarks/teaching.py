"""Explanations and grades on published puzzles.

    python -m benchmarks.teaching LABELLED.jsonl [OTHER.jsonl]...

The first file's `meta.label` is a publisher's difficulty. Its even-numbered puzzles are for
fitting the weights of the score, and the others for judging them.
"""

import sys
from collections import Counter
from pathlib import Path
from statistics import median, quantiles
from time import process_time

import numpy
from scipy.stats import spearmanr

import skycage
from benchmarks.measure import duration, header, row, tatham_cost, tatham_ids
from skycage.reasoning.grading import LEVELS, Effort, effort
from skycage.reasoning.reasoner import Reasoner

LABELS = ("easiest", "easy", "medium", "hard")


def explanations(name, puzzles):
    largest, lengths, with_trial, hint_times = [], [], 0, []
    for puzzle in puzzles:
        solution, steps = skycage.solve(puzzle).solution, skycage.explain(puzzle).steps
        placed = [placement for step in steps for placement in step.placements]
        assert len(placed) == puzzle.size**2 - sum(d is not None for r in puzzle.givens for d in r)
        assert all(solution[r][c] == digit for r, c, digit in placed)
        assert all(solution[r][c] != digit for step in steps for r, c, digit in step.eliminations)
        lengths.append(len(steps))
        with_trial += any(step.trial for step in steps)
        with Reasoner(puzzle) as reasoner:
            reasoner.advance(depth=puzzle.size**2)
            largest.append(max((s.size for s in reasoner.path() if not s.chain), default=1))
        start = process_time()
        skycage.hint(puzzle)
        hint_times.append(process_time() - start)
    share = f"{100 - 100 * with_trial / len(puzzles):.1f}%"
    sizes = f"{median(largest):.0f} / {quantiles(largest, n=20)[-1]:.0f}"
    hints = f"{duration(median(hint_times))} / {duration(max(hint_times))}"
    row(name, len(puzzles), share, f"{median(lengths):.0f}", sizes, hints)


def effort_of(puzzle):
    with Reasoner(puzzle) as reasoner:
        reasoner.advance(depth=1)
        return effort(reasoner)


def grades(puzzles):
    labels = [LABELS.index(puzzle.meta["label"]) for puzzle in puzzles]
    efforts = [effort_of(puzzle) for puzzle in puzzles[::2]]
    weights = numpy.linalg.lstsq(efforts, [10 * label + 5 for label in labels[::2]])[0]
    print("\nFitted:", Effort(*(round(float(weight), 1) for weight in weights)))
    start = process_time()
    found = [skycage.grade(puzzle) for puzzle in puzzles]
    ours = (process_time() - start) / len(puzzles)
    program, ids = tatham_ids(puzzles)
    ratio = ours / tatham_cost(program, ids.values())[0]
    print(f"A grade takes {duration(ours)}: {ratio:.1f} times Tatham's solve")
    correlation = spearmanr([grade.score for grade in found[1::2]], labels[1::2]).statistic
    print(f"Spearman, with the weights as shipped, on the half not fitted to: {correlation:.3f}")
    counts = Counter(zip(labels[1::2], (grade.level for grade in found[1::2]), strict=True))
    header("Label", *LEVELS)
    for index, label in enumerate(LABELS):
        row(label, *(counts[index, level] for level in LEVELS))


def main(paths):
    header("Set", "Unique puzzles", "No trial", "Steps", "Largest step", "First hint")
    for path in paths:
        puzzles = [p for p in skycage.load_all(path) if skycage.solve(p).status == "unique"]
        explanations(Path(path).stem, puzzles)
    grades(list(skycage.load_all(paths[0])))


if __name__ == "__main__":
    main(sys.argv[1:])
