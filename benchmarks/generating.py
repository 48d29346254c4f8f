"""Time per generated puzzle beside Tatham's, for each size and level, with CP-SAT as the judge.

python -m benchmarks.generating
"""

from collections import Counter
from contextlib import suppress
from time import process_time

import skycage
from benchmarks.cpsat import Model
from benchmarks.measure import SKYCAGE, cost_of, duration, header, row, tatham_program
from skycage.reasoning.grading import LEVELS

RACES = [
    ("calcudoku", 9, "expert", "9dx", 60),
    ("towers", 7, "hard", "7dh", 300),
    ("calcudoku", 6, "medium", "6dn", 1000),
]
STYLE_SAMPLE = 200
SIZES = {"calcudoku": (3, 4, 5, 6, 7, 8, 9, 12, 15), "towers": (3, 4, 5, 6, 7, 8, 9, 10)}
BOTH = [{"digits": range(6)}, {"diagonals": True}, {"boxes": (2, 3)}, {"givens": False}]
OPTIONS = {
    "calcudoku": [
        {"operators": "+"},
        {"operators": "-/"},
        {"hidden": True},
        {"cage_sizes": (3, 5)},
        {"symmetric": True},
    ],
    "towers": [{"rim": "full", "givens": False}, {"rim": "minimal"}, {"parks": 1}, {"sums": True}],
}


def sampled(kind, size, level, **options):
    """Time per puzzle over about a second's worth. CP-SAT and `grade` confirm the first two."""
    puzzles, start = [], process_time()
    with suppress(skycage.ExhaustedError):
        for puzzle in skycage.generate(kind, size, level, 10 * size - 25, 0, timeout=30, **options):
            puzzles.append(puzzle)
            if process_time() - start > 1:
                break
    seconds = process_time() - start
    for puzzle in puzzles[:2]:
        assert Model(puzzle).solve()[:2] == ("unique", [puzzle.meta["solution"]]), puzzle
        assert skycage.grade(puzzle)[:2] == (level, puzzle.meta["score"]), puzzle
    return duration(seconds / len(puzzles)) if puzzles else "none"


def style():
    """How the default puzzles look, in the terms in which published ones are described."""
    header("Calcudoku 7x7", "One-cell cages", "+", "−", "×", "÷")
    for level in LEVELS[:4]:
        puzzles = skycage.generate("calcudoku", 7, level, STYLE_SAMPLE, 0)
        counts = Counter(cage.op for puzzle in puzzles for cage in puzzle.cages)
        shares = (f"{counts[op] / counts.total():.0%}" for op in "+-*/")
        row(level, f"{counts['='] / STYLE_SAMPLE:.1f}", *shares)
    header("Towers, easy to hard", "With givens")
    for size in (4, 5, 6, 7):
        puzzles = skycage.generate("towers", size, "easy-hard", STYLE_SAMPLE, 0)
        row(f"{size}x{size}", f"{sum(bool(p.givens) for p in puzzles) / STYLE_SAMPLE:.0%}")


def main():
    header("Ours", "Per puzzle", "Tatham's", "Per puzzle", "Ratio")
    for kind, size, level, his, count in RACES:
        request = [SKYCAGE, "generate", kind, "--size", size, "--level", level, "--seed", 0]
        ours = cost_of([*request, "--count", count], repeats=2).cpu / count
        program = tatham_program("towers" if kind == "towers" else "keen")
        theirs = cost_of([program, "--generate", count, f"{his}#0"], repeats=2).cpu / count
        row(
            f"{kind} {size}x{size} {level}",
            duration(ours),
            f"`{his}`",
            duration(theirs),
            f"{ours / theirs:.2f}",
        )
    style()
    header("Kind", *LEVELS)
    for kind, sizes in SIZES.items():
        for size in sizes:
            row(f"{kind} {size}x{size}", *(sampled(kind, size, level) for level in LEVELS))
    header("6x6 with options", *LEVELS)
    for kind, choices in OPTIONS.items():
        for options in choices + BOTH:
            row(f"{kind} {options}", *(sampled(kind, 6, level, **options) for level in LEVELS))


if __name__ == "__main__":
    main()
