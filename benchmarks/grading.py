"""Grades beside a publisher's labels.

    python -m benchmarks.grading LABELLED.jsonl

The file's `meta.label` is a publisher's difficulty. Its even-numbered puzzles are for
fitting the weights of the score, and the others for judging them.
"""

import sys
from collections import Counter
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


if __name__ == "__main__":
    grades(list(skycage.load_all(sys.argv[1])))
