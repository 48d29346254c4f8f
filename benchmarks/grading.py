"""Grades beside a publisher's labels, and the work that each level of Towers takes.

    python -m benchmarks.grading [LABELLED.jsonl]

The file's `meta.label` is a publisher's difficulty. Its even-numbered puzzles are for
fitting the weights of the score, and the others for judging them.
"""

import sys
from collections import Counter
from statistics import mean, median
from time import process_time

import numpy
from scipy.stats import spearmanr

import skycage
from benchmarks.measure import duration, header, row, tatham_cost, tatham_ids
from skycage.reasoning.grading import LEVELS, Effort, effort
from skycage.reasoning.reasoner import Reasoner

LABELS = ("easiest", "easy", "medium", "hard")


def effort_of(puzzle):
    with Reasoner(puzzle) as reasoner:
        reasoner.advance(depth=1)
        return effort(reasoner, reasoner.path())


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


def towers_levels(count=100):
    """How often a generated 6x6 takes more steps to explain than one of the level below."""
    header("Towers 6x6", "Median steps", "More steps than the level below")
    below = []
    for level in LEVELS:
        steps = [
            len(skycage.explain(p)) for p in skycage.generate("towers", 6, level, count, seed=0)
        ]
        pairs = [own > other for own in steps for other in below]
        row(level, f"{median(steps):g}", f"{100 * mean(pairs):.0f}% of pairs" if pairs else "")
        below = steps


if __name__ == "__main__":
    for path in sys.argv[1:]:
        grades(list(skycage.load_all(path)))
    towers_levels()
