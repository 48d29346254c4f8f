"""How long skycage takes to compile, and what is lost without the compiler or python-sat.

    python -m benchmarks.installing --against COMMIT --ordinary FILE.jsonl... --hard FILE.jsonl

Each of the three options is one measurement, and can be left out.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
from itertools import groupby
from statistics import geometric_mean
from time import perf_counter, process_time
from unittest.mock import patch

import skycage
from benchmarks.measure import duration, header, row
from skycage.solver.engine import ENGINES

BUILDS = 2
SAMPLE = 30
LIMIT = 8
JOBS = ("solve", "hint", "grade")
TIME_ONE_JOB = """
import itertools, logging, sys, time
job, path, count, how = sys.argv[1:]
if how == "interpreted":
    from tests.interpreted import prefer_sources
    prefer_sources()
import skycage
logging.disable()
first, *puzzles = itertools.islice(skycage.load_all(path), int(count) + 1)
getattr(skycage, job)(first)  # this imports what the job needs
start = time.process_time()
for puzzle in puzzles:
    getattr(skycage, job)(puzzle)
print((time.process_time() - start) / len(puzzles))
"""


def children_cpu():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def build_cost(commit):
    """The seconds that `pip wheel` takes on a fresh copy of a commit: by the clock, and of CPU."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit])
        subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
        start, cpu = perf_counter(), children_cpu()
        command = [sys.executable, "-m", "pip", "wheel", "--no-deps", "."]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return perf_counter() - start, children_cpu() - cpu


def compiling(others):
    commits = ["HEAD", *others]
    rounds = [[build_cost(commit) for commit in commits] for _ in range(BUILDS)]
    best = [min(costs) for costs in zip(*rounds, strict=True)]
    header("Commit", "Wait", "CPU", "Today's wait, as a share")
    for commit, (wait, cpu) in zip(commits, best, strict=True):
        row(commit, duration(wait), duration(cpu), f"{best[0][0] / wait:.2f}")


def uncompiled(paths):
    header("Set", "Job", "Compiled", "Uncompiled", "Slower by")
    for path in paths:
        for job in JOBS:
            command = [sys.executable, "-c", TIME_ONE_JOB, job, path, str(SAMPLE)]
            fast, slow = (
                float(subprocess.check_output([*command, how]))
                for how in ("compiled", "interpreted")
            )
            name = path.rpartition("/")[2].removesuffix(".jsonl")
            row(name, job, duration(fast), duration(slow), f"{slow / fast:.0f}x")


def solving_cost(puzzles):
    """The geometric mean of the times, and how many puzzles were not answered."""
    times, unknown = [], 0
    for puzzle in puzzles:
        ENGINES.idle.clear()
        start = process_time()
        unknown += skycage.solve(puzzle, timeout=LIMIT).status == "unknown"
        times.append(process_time() - start)
    return duration(geometric_mean(times)), unknown


def without_sat(path):
    header("Family", "With python-sat", "Unknown", "Without", "Unknown")
    for family, group in groupby(skycage.load_all(path), lambda p: p.id.partition("/")[0]):
        puzzles = list(group)
        usual = solving_cost(puzzles)
        with patch.dict(sys.modules, {"pysat.solvers": None}):
            sys.modules.pop("skycage.solver.clause_learning", None)
            row(family, *usual, *solving_cost(puzzles))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", nargs="+", help="commits whose compiling is timed too")
    parser.add_argument("--ordinary", nargs="+", help="puzzles to run compiled and uncompiled")
    parser.add_argument("--hard", help="puzzles to solve with and without python-sat")
    arguments = parser.parse_args()
    if arguments.against:
        compiling(arguments.against)
    if arguments.ordinary:
        uncompiled(arguments.ordinary)
    if arguments.hard:
        without_sat(arguments.hard)
