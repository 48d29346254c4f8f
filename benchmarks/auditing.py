"""How often an audit names the slip that was put into a published puzzle.

    python -m benchmarks.auditing [--most N] PUZZLES.jsonl...

Each kind of slip is made once in each of up to N evenly spaced puzzles that have one solution. Only
the slips that leave no solution are counted. A misprint is found if a suspect is its cage, and a
wall slip if a suspect moves its cell. "Misled" is the share in which the first suspect is wrong and
its text does not say that other mends are as likely.
"""

import argparse
import random
from math import ceil
from pathlib import Path
from statistics import mean, median
from time import process_time

import skycage
from benchmarks.measure import duration, header, row
from skycage import Cage
from skycage.model.grid import connected_to, neighbours


def with_cages(puzzle, old, new):
    return puzzle.replace(cages=[*(cage for cage in puzzle.cages if cage not in old), *new])


def misprinted(puzzle, cage, op, target):
    """The faulty puzzle, and a test for the suspect that names the fault."""
    faulty = with_cages(puzzle, [cage], [Cage(op, target, cage.cells)])
    return faulty, lambda suspect: suspect.cells == cage.cells and not moved_cell(suspect)


def moved_cell(suspect):
    return tuple((suspect.correction or {}).get("move", ()))


def target_off_by_one(rng, puzzle):
    cage = rng.choice(puzzle.cages)
    return misprinted(puzzle, cage, cage.op, cage.target + rng.choice([-1, 1]))


def wrong_figure(rng, puzzle):
    cage = rng.choice(puzzle.cages)
    figures = list(str(abs(cage.target)))
    place = rng.randrange(len(figures))
    choices = "0123456789" if place else "123456789"
    figures[place] = rng.choice(choices.replace(figures[place], ""))
    return misprinted(puzzle, cage, cage.op, int("".join(figures)))


def wrong_operator(rng, puzzle):
    cage = rng.choice([cage for cage in puzzle.cages if len(cage.cells) > 1])
    choices = "+-*/" if len(cage.cells) == 2 else "+*"
    return misprinted(puzzle, cage, rng.choice(choices.replace(cage.op, "")), cage.target)


def cell_moved(rng, puzzle, from_one_cell_cage=False):
    """A cell joins a neighbouring cage. None if the puzzle has no such move."""
    owners = puzzle.cage_of()
    moves = []
    for cell, source in owners.items():
        rest = [other for other in source.cells if other != cell]
        stays_connected = rest and len(connected_to(rest[0], rest)) == len(rest)
        if not rest if from_one_cell_cage else stays_connected:
            beside = dict.fromkeys(owners.get(other, source) for other in neighbours(cell))
            moves += [(cell, rest, cage) for cage in beside if cage != source and cage.op != "mod"]
    if not moves:
        return None
    cell, rest, joined = rng.choice(moves)
    source = owners[cell]
    op = rng.choice("?+") if joined.op == "=" else joined.op
    new = [Cage(op, joined.target, [*joined.cells, cell])]
    if rest:
        new.append(Cage(source.op, source.target, rest))
    return with_cages(puzzle, [source, joined], new), lambda suspect: moved_cell(suspect) == cell


def one_cell_cage_swallowed(rng, puzzle):
    return cell_moved(rng, puzzle, from_one_cell_cage=True)


SLIPS = (target_off_by_one, wrong_figure, wrong_operator, cell_moved, one_cell_cage_swallowed)


def measure(name, puzzles, make_slip):
    rng = random.Random(0)
    first, in_three, misled, times = [], [], [], []
    for puzzle in puzzles:
        if not (slip := make_slip(rng, puzzle)):
            continue
        faulty, is_the_fault = slip
        if skycage.count(faulty, 1):
            continue
        start = process_time()
        suspects = skycage.audit(faulty).suspects
        times.append(process_time() - start)
        first.append(any(map(is_the_fault, suspects[:1])))
        in_three.append(any(map(is_the_fault, suspects[:3])))
        misled.append(bool(suspects) and not first[-1] and "equally" not in suspects[0].text)
    if times:
        shares = (f"{100 * mean(hits):.1f}%" for hits in (first, in_three, misled))
        cost = " / ".join(duration(summary(times)) for summary in (median, mean, max))
        row(name, make_slip.__name__.replace("_", " "), len(times), *shares, cost)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--most", type=int, default=1300, help="puzzles to take from each file")
    arguments = parser.parse_args()
    header("Set", "Slip", "No solution", "First", "First three", "Misled", "Median / mean / worst")
    for path in arguments.paths:
        puzzles = list(skycage.load_all(path))
        sample = puzzles[:: ceil(len(puzzles) / arguments.most)]
        sample = [puzzle for puzzle in sample if puzzle.cages and skycage.count(puzzle, 2) == 1]
        for make_slip in SLIPS:
            measure(path.stem, sample, make_slip)


if __name__ == "__main__":
    main()
