"""Families of hard puzzles beside CP-SAT, and the slow audits.

    python -m benchmarks.hard_tail PUZZLES.jsonl [PUBLISHED.jsonl]

A puzzle's family is the start of its id, up to a slash. CP-SAT gets the faster of its two ways on
each puzzle, and a puzzle that is not answered counts as the limit. The audits use the large
puzzles with one solution in the second file.
"""

import sys
from itertools import groupby
from random import Random
from statistics import geometric_mean, median
from time import process_time

import skycage
from benchmarks.cpsat import Model
from benchmarks.measure import duration, header, row
from skycage.model.verify import is_solution
from skycage.solver.engine import ENGINES
from tests.random_puzzles import misprinted, random_calcudoku, random_towers

LIMIT = 8
SAMPLE = 6
LARGE = 19
SLOW_REGION = {(2, 2, 3, 3, 4): (15, 17, 19), (3, 4, 5, 6): (9, 10, 11)}


def ours(puzzle):
    ENGINES.idle.clear()
    start = process_time()
    status, *grids = skycage.solve(puzzle, timeout=LIMIT)
    seconds = process_time() - start
    assert all(is_solution(puzzle, grid) for grid in grids if grid), puzzle.id
    return status, LIMIT if status == "unknown" else seconds


def cp_sat(puzzle):
    best = "unknown", LIMIT
    for enumerating in (True, False):
        status, _, seconds = Model(puzzle).solve(best[1], enumerating)
        if status != "unknown" and seconds < best[1]:
            best = status, seconds
    return best


def race(puzzles):
    header("Family", "skycage", "Unknown", "CP-SAT", "Unknown", "Slower by", "Only CP-SAT answers")
    for family, group in groupby(puzzles, lambda puzzle: puzzle.id.partition("/")[0]):
        runs = [(ours(puzzle), cp_sat(puzzle)) for puzzle in group]
        assert all(len({a, b} - {"unknown"}) <= 1 for (a, _), (b, _) in runs)
        sides = list(zip(*runs, strict=True))
        means = [geometric_mean(seconds for _, seconds in side) for side in sides]
        unknown = [sum(status == "unknown" for status, _ in side) for side in sides]
        lost = sum(a == "unknown" != b for (a, _), (b, _) in runs)
        ratio = f"{means[1] / means[0]:.1f}x"
        row(family, duration(means[0]), unknown[0], duration(means[1]), unknown[1], ratio, lost)


def slow_region():
    """Random Calcudoku of growing size, with the cages of newspapers and with wider ones."""
    header("Cells in a cage", "Size", "Median", "Unknown")
    for lengths, sizes in SLOW_REGION.items():
        for size in sizes:
            puzzles = [random_calcudoku(Random(n), size, lengths=lengths) for n in range(SAMPLE)]
            statuses, times = zip(*map(ours, puzzles), strict=True)
            unknown = f"{statuses.count('unknown')} of {SAMPLE}"
            row(f"{min(lengths)} to {max(lengths)}", size, duration(median(times)), unknown)


def audits(name, puzzles):
    times, finished = [], 0
    for puzzle in puzzles:
        start = process_time()
        finished += skycage.audit(puzzle, timeout=10).complete
        times.append(process_time() - start)
    row(name, f"{finished} of {len(times)}", duration(median(times)), duration(max(times)))


def main(hard, published=None):
    race(skycage.load_all(hard))
    slow_region()
    header("Audit of", "Finished in 10 s", "Median", "Worst")
    towers = [random_towers(Random(seed), 16, 1, 0) for seed in range(SAMPLE)]
    audits("a 16x16 Towers with a full rim", towers)
    for puzzle in skycage.load_all(published) if published else ():
        if puzzle.size >= LARGE and puzzle.meta.get("status") == "unique":
            slips = [misprinted(Random(seed), puzzle) for seed in range(SAMPLE)]
            audits(f"{puzzle.id} with one misprint", slips)


if __name__ == "__main__":
    main(*sys.argv[1:])
