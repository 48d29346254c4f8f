"""What the benchmarks share: timing other programs, and printing tables."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import skycage

SKYCAGE = str(Path(sys.executable).with_name("skycage"))
# Runs a command from a small process, since a child's peak memory starts at its parent's.
WRAPPER = """
import os, sys, time
start = time.perf_counter()
_, status, use = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(use.ru_utime + use.ru_stime, time.perf_counter() - start, use.ru_maxrss / 1024,
      os.waitstatus_to_exitcode(status), file=sys.stderr)
"""


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float
    status: float


def cost_of(command, text="", repeats=1):
    """The least that a whole process takes in some runs, with this on its standard input."""
    costs = []
    with tempfile.TemporaryFile("w+", encoding="utf-8") as file:
        file.write(text)
        for _ in range(repeats):
            file.seek(0)
            wrapped = [sys.executable, "-S", "-c", WRAPPER, *map(str, command)]
            done = subprocess.run(
                wrapped, stdin=file, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
            )
            costs.append(Cost(*map(float, done.stderr.splitlines()[-1].split())))
    return Cost(*map(min, zip(*costs, strict=True)))


def tatham_program(name):
    path = shutil.which(f"sgt-{name}", path=f"{os.environ['PATH']}:/usr/games")
    return path or sys.exit("this benchmark needs Debian's sgt-puzzles")


def tatham_ids(puzzles):
    """His program, and by index the ids of the puzzles that it can print."""
    program = tatham_program("keen" if puzzles[0].cages else "towers")
    ids = {}
    for index, puzzle in enumerate(puzzles):
        if (
            bool(puzzle.cages) == bool(puzzles[0].cages)
            and skycage.solve(puzzle).status == "unique"
        ):
            with suppress(skycage.PuzzleError):
                ids[index] = skycage.convert(puzzle, "tatham")

    def printable(indices):  # it aborts on a cage with a long outline
        text = "".join(ids[index] for index in indices)
        if cost_of([program, "--print", "1x1", "--with-solutions"], text).status == 0:
            return indices
        half = len(indices) // 2
        return printable(indices[:half]) + printable(indices[half:]) if half else []

    return program, {index: ids[index] for index in printable(list(ids))}


def tatham_cost(program, ids, repeats=3):
    """CPU seconds per puzzle for his solver alone, and the memory.

    His programs only solve in order to print. With solutions they draw two pages for a puzzle, so
    the time of printing without solutions is taken off twice. That also takes off one reading of
    the id too many, which is in his favour.
    """
    ids = list(ids) * max(1, 1000 // len(ids))
    command = [program, "--print", "1x1"]
    solving = cost_of([*command, "--with-solutions"], "".join(ids), repeats)
    printing, starting = (cost_of(command, text, repeats).cpu for text in ("".join(ids), ids[0]))
    return (solving.cpu - 2 * printing + starting) / len(ids), solving.megabytes


def duration(seconds):
    for unit, scale in (("µs", 1e6), ("ms", 1e3)):
        if seconds * scale < 999.5:
            return f"{seconds * scale:.3g} {unit}"
    return f"{seconds:.3g} s"


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*cells):
    print()
    row(*cells)
    print("|---" * len(cells) + "|")
