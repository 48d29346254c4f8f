"""How long hints and explanations are, and how long they take, on published puzzles.

    python -m benchmarks.explaining FILE.jsonl... [--sample N]

A file whose puzzles have a `meta.label` is a set for each label, and Towers are split at 6x6.
Hints are followed from the empty grid, with their digits entered and no marks kept.
"""

import argparse
from collections import defaultdict
from pathlib import Path
from statistics import median
from time import process_time

import skycage
from benchmarks.measure import duration, header, row
from skycage.model.puzzle import as_rows, filled_cells


def words(steps):
    return sum(len(step.text.split()) for step in steps)


def followed_hints(puzzle):
    """Each hint's steps and its time, up to the solution."""
    entries = {}
    while True:
        grid, start = as_rows(puzzle.size, entries), process_time()
        if not (steps := skycage.hint(puzzle, grid).steps):
            return
        yield steps, process_time() - start
        entries |= {(r, c): digit for r, c, digit in steps[-1].placements}


def checked_explanation(puzzle):
    solution, start = skycage.solve(puzzle).solution, process_time()
    steps = skycage.explain(puzzle).steps
    seconds = process_time() - start
    placed = [placement for step in steps for placement in step.placements]
    assert len(placed) + len(filled_cells(puzzle.givens)) == puzzle.size**2
    assert all(solution[r][c] == digit for r, c, digit in placed)
    assert all(solution[r][c] != digit for step in steps for r, c, digit in step.eliminations)
    return steps, seconds


def measure(name, puzzles):
    explanations, explaining_times = zip(*map(checked_explanation, puzzles), strict=True)
    hints = [list(followed_hints(puzzle)) for puzzle in puzzles]
    hint_times = sorted(seconds for own in hints for _, seconds in own)
    longest = [
        median(max(length(steps) for steps, _ in own) for own in hints) for length in (len, words)
    ]
    without_trial = sum(not any(step.trial for step in steps) for steps in explanations)
    row(
        name,
        len(puzzles),
        f"{100 * without_trial / len(puzzles):.1f}%",
        "{:g} steps, {:g} words".format(*longest),
        f"{median(map(len, explanations)):g} steps, {median(map(words, explanations)):g} words",
        f"{duration(median(hint_times))} / {duration(hint_times[len(hint_times) * 99 // 100])}",
        duration(median(explaining_times)),
    )


def sets_in(path):
    sets = defaultdict(list)
    for puzzle in skycage.load_all(path):
        if skycage.solve(puzzle).status == "unique":
            size = "from 6x6" if puzzle.size >= 6 else "under 6x6"
            sets[puzzle.meta.get("label", size if puzzle.rim_clues else "")].append(puzzle)
    return {f"{Path(path).stem}, {part}".strip(", "): sets[part] for part in sorted(sets)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+")
    parser.add_argument("--sample", type=int, default=200, help="the most puzzles of one set")
    given = parser.parse_args()
    header("Set", "Puzzles", "No trial", "Longest hint", "Explanation", "Hint time", "Explaining")
    for path in given.paths:
        for name, puzzles in sets_in(path).items():
            measure(name, puzzles[:: -(-len(puzzles) // given.sample)])


if __name__ == "__main__":
    main()
