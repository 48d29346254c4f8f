"""Race skycage against Tatham's solvers, CP-SAT and puzzlekit, and print a table.

    python -m benchmarks.race [FOLDER or FILE]... [--plot FILE]

Each file is a set; without any, the sets are seeded puzzles. Every run is a fresh process, so
caches start empty, and solves each puzzle once. Answers are validated.
"""

import argparse
import gc
import random
from concurrent.futures import ProcessPoolExecutor
from math import inf
from multiprocessing import get_context
from pathlib import Path
from statistics import mean, median
from time import process_time

import skycage
from benchmarks.measure import duration, header, row, tatham_cost, tatham_ids
from skycage.model import SIDES
from skycage.model.verify import is_solution
from skycage.solver.enumeration import Enumeration
from tests.samples import CALCUDOKU, TOWERS

RIVAL_TIMEOUT = 60


def seeded_sets():
    from tests.random_puzzles import random_calcudoku, random_towers

    rng = random.Random(0)
    yield "calcudoku-7x7", list(skycage.generate("calcudoku", size=7, count=500, seed=0))
    yield "calcudoku-9x9", list(skycage.generate("calcudoku", size=9, count=200, seed=0))
    yield "towers-6x6", list(skycage.generate("towers", size=6, count=200, seed=0))
    yield "towers-9x9-rim", [random_towers(rng, 9, 1, 0) for _ in range(20)]
    yield "calcudoku-15x15", [random_calcudoku(rng, 15) for _ in range(10)]


def sets_in(paths):
    for path in map(Path, paths):
        for file in sorted(path.glob("*.jsonl")) if path.is_dir() else [path]:
            yield file.stem, list(skycage.load_all(file))


def run_skycage(puzzle):
    start = process_time()
    result = skycage.solve(puzzle)
    return result.status, [grid for grid in result[1:] if grid], process_time() - start


def run_cpsat(puzzle):
    from benchmarks.cpsat import Model

    return Model(puzzle).solve(RIVAL_TIMEOUT)


def run_cpsat_enumerating(puzzle):
    from benchmarks.cpsat import Model

    return Model(puzzle).solve(RIVAL_TIMEOUT, enumerating=True)


def run_puzzlekit(puzzle):
    """It finds one solution and proves nothing, so its status is not compared."""
    import puzzlekit

    size, span = puzzle.size, range(puzzle.size)
    if puzzle.cages:
        owners = puzzle.cage_of()
        clues = {c.cells[0]: f"{c.target}{c.op.strip('=')}" for c in puzzle.cages}
        rows = [[size, size], *([clues.get((r, c)) for c in span] for r in span)]
        rows += [[puzzle.cages.index(owners[r, c]) + 1 for c in span] for r in span]
    else:
        rows = [[size] * 3, *(getattr(puzzle, side) or [None] * size for side in SIDES)]
        rows += puzzle.givens or [[None] * size] * size
    text = "\n".join(" ".join(str(item or "-") for item in line) for line in rows)
    options = {"max_time_in_seconds": RIVAL_TIMEOUT, "num_workers": 1}
    start = process_time()
    found = puzzlekit.solve(text, "ken_ken" if puzzle.cages else "skyscraper", options)
    seconds = process_time() - start
    solved = found.solution_data["status"] in ("Optimal", "Feasible")
    grids = [[list(map(int, line)) for line in found.sol_grid.matrix]] if solved else []
    return None, grids, seconds


def is_classic(puzzle):
    try:
        skycage.convert(puzzle, "contest-calcudoku" if puzzle.cages else "puzzlink")
    except skycage.PuzzleError:
        return False
    return puzzle.size <= 9 and all(len(c.cells) == 2 for c in puzzle.cages if c.op in "-/")


def timed(solver, puzzles, seconds_to_beat):
    """Each puzzle's status and time, and the peak memory. A run that has lost is cut short."""
    statuses, times = [], []
    if solver is not run_skycage:  # so that their lazy imports are not timed
        solver(CALCUDOKU if puzzles[0].cages else TOWERS)
    gc.collect()  # or the cost of loading the set could fall on one of its puzzles
    for puzzle in puzzles:
        status, grids, seconds = solver(puzzle)
        assert all(is_solution(puzzle, grid) for grid in grids), (solver, puzzle)
        assert status in (None, "unknown", puzzle.meta.get("status", status)), (solver, puzzle)
        statuses.append(status)
        times.append(seconds)
        if (seconds_to_beat := seconds_to_beat - seconds) < 0:
            break
    peak = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    return statuses, times, int(peak) / 1024


def in_fresh_process(solver, puzzles, seconds_to_beat=inf):
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(timed, solver, puzzles, seconds_to_beat).result()


def best_run(solvers, puzzles, repeats):
    """The fastest run of the fastest of these ways to solve a set."""
    runs = []
    for solver in solvers:
        runs.append(in_fresh_process(solver, puzzles, min((sum(r[1]) for r in runs), default=inf)))
    fastest = min(zip(solvers, runs, strict=True), key=lambda pair: sum(pair[1][1]))[0]
    runs += [in_fresh_process(fastest, puzzles) for _ in range(repeats - 1)]
    return min(runs, key=lambda run: sum(run[1]))


def nodes(puzzle):
    search = Enumeration(puzzle)
    search.count(2)
    search.close()
    return search.earlier_nodes + search.engine.search.nodes


def spread(times):
    return map(duration, (mean(times), median(times), max(times)))


def race(name, puzzles, sample_size, repeats):
    """Prints the set's rows, and returns how many times slower each rival is."""
    statuses, ours, megabytes = best_run([run_skycage], puzzles, repeats)
    mean_nodes = f"{mean(map(nodes, puzzles)):.1f}"
    row(name, "skycage", len(ours), *spread(ours), mean_nodes, f"{megabytes:.0f}", "")
    ratios = {}
    program, ids = tatham_ids(puzzles)
    if len(ids) >= 10:
        seconds, megabytes = tatham_cost(program, ids.values(), repeats)
        ratio = ratios["Tatham"] = seconds / mean(ours[index] for index in ids)
        row(
            "",
            "Tatham",
            len(ids),
            duration(seconds),
            "",
            "",
            "",
            f"{megabytes:.0f}",
            f"{ratio:.1f}x",
        )
    sample = range(0, len(puzzles), -(-len(puzzles) // sample_size))
    classic = [index for index in sample[::4] if is_classic(puzzles[index])]
    for rival, solvers, indices in (
        ("CP-SAT", [run_cpsat, run_cpsat_enumerating], sample),
        ("puzzlekit", [run_puzzlekit], classic),
    ):
        if len(indices) < 5:
            continue
        verdicts, times, megabytes = best_run(solvers, [puzzles[i] for i in indices], repeats)
        assert all(
            v in (None, "unknown", statuses[i]) for v, i in zip(verdicts, indices, strict=True)
        )
        ratio = ratios[rival] = sum(times) / sum(ours[index] for index in indices)
        row("", rival, len(times), *spread(times), "", f"{megabytes:.0f}", f"{ratio:.1f}x")
        for index, seconds in zip(indices, times, strict=True):
            if ours[index] > max(0.5, 2 * seconds):
                row(
                    "",
                    f"lost {puzzles[index].id}",
                    1,
                    duration(seconds),
                    *[""] * 4,
                    duration(ours[index]),
                )
    return ratios


def plot(results, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 1 + 0.5 * len(results)), layout="constrained")
    axes = figure.subplots()
    for offset, rival in enumerate(("Tatham", "CP-SAT", "puzzlekit"), -1):
        found = {y + offset / 4: r[rival] for y, r in enumerate(results.values()) if rival in r}
        if not found:
            continue
        bars = axes.barh(list(found), list(found.values()), 0.25, label=rival)
        axes.bar_label(bars, fmt="%.0fx", padding=2, fontsize=8)
    axes.set(xscale="log", xlabel="rival's CPU time over skycage's", xlim=(1, 1e4))
    axes.set_yticks(range(len(results)), list(results))
    axes.invert_yaxis()
    figure.legend(loc="outside upper center", ncols=3)
    figure.savefig(path, dpi=100)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*")
    parser.add_argument("--sample", type=int, default=100, help="the most that slow rivals get")
    parser.add_argument("--repeats", type=int, default=3, help="keep the best of this many runs")
    parser.add_argument("--plot")
    given = parser.parse_args()
    header("Set", "Solver", "Puzzles", "Mean", "Median", "Worst", "Nodes", "Peak MB", "Slower by")
    sets = sets_in(given.paths) if given.paths else seeded_sets()
    results = {name: race(name, puzzles, given.sample, given.repeats) for name, puzzles in sets}
    if given.plot:
        plot(results, given.plot)


if __name__ == "__main__":
    main()
