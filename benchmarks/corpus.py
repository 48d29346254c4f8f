"""Check skycage against a folder of puzzles with known results.

    python -m benchmarks.corpus FOLDER...

A `.jsonl` file's `meta` may hold `status`, `solution` and `count`. A `.in` file must give the
`.out` file beside it, byte for byte.
"""

import subprocess
import sys
from pathlib import Path

import skycage
from skycage.model.verify import is_solution


def faults(puzzle):
    expected, result = puzzle.meta, skycage.solve(puzzle)
    if result.status != expected.get("status", result.status):
        yield f"status {result.status}"
    if not all(is_solution(puzzle, grid) for grid in (result.solution, result.other) if grid):
        yield "a grid that breaks the rules"
    if result.status == "multiple" and result.solution == result.other:
        yield "the same solution twice"
    if result.status == "unique" and result.solution != expected.get("solution", result.solution):
        yield "another solution"
    if "count" in expected and (count := skycage.count(puzzle)) != expected["count"]:
        yield f"count {count}"


def check_file(path):
    """A list of faults for each case in the file."""
    if path.suffix == ".jsonl":
        return [[f"{p.id}: {fault}" for fault in faults(p)] for p in skycage.load_all(path)]
    command = [sys.executable, "-m", "skycage", "solve"]
    done = subprocess.run(command, input=path.read_bytes(), capture_output=True)
    right = (done.returncode, done.stdout) == (0, path.with_suffix(".out").read_bytes())
    return [[] if right else ["another output or exit status"]]


def main(folders):
    paths = [
        p for folder in folders for p in Path(folder).iterdir() if p.suffix in (".jsonl", ".in")
    ]
    wrong = 0
    for path in sorted(paths):
        cases = check_file(path)
        print(f"{path.name}: {cases.count([])} of {len(cases)} right", flush=True)
        for found in filter(None, cases):
            wrong += 1
            print("   ", "; ".join(found))
    return "nothing to check" if not paths else bool(wrong)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
