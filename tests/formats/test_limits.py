"""Input past a limit, or built to be slow to read, is refused in little time and memory."""

import random
import sys

import pytest

from skycage import convert
from skycage.kernel import COMPILED
from tests.random_puzzles import random_calcudoku
from tests.samples import TOWERS

resource = pytest.importorskip("resource")

MILLION = 10**6
LONG = "9" * 5000
EXCESSIVE = {
    "size": '{"size": 1000000000}',
    "size header": f"{LONG}\na b\nc d",
    "size in an id": f"{LONG}:a,a1",
    "size in a link": "https://puzz.link/p?skyscrapers/99999999/99999999/g",
    "target": f"a a\nb b\na={LONG}x b=3+",
    "target in json": f'{{"size": 1, "cages": [{{"target": {LONG * 100}}}]}}',
    "nesting": '{"size": 1, "meta": ' + '{"a": ' * 100_000,
    "closed nesting": '{"size": 1, "meta": {"a": ' + "[" * 200 + "]" * 200 + "}}",
    "repeats": "9:_999999999999999999,a1",
    "many repeats": "9:" + "z0" * 400_000 + ",a1",
    "skips": "4:" + "/" * 15 + "," + "z" * MILLION,
    "digits": "digits: 1 to 99999\na\na=1",
    "one long line": "x" * 3 * MILLION,
    "letters": "a " * 400_000,
    "numbers": "1 " * 400_000,
    "spaces": "1" + " " * MILLION + "x",
    "tabs": "1" + "\t" * MILLION + "x #",
    "hashes": "a#" * 400_000,
    "slashes": "a/" * 400_000,
    "flags": "p?a/" + "v:/" * 300_000,
    "commas": ("1" + "," * 300_000 + "\n") * 3,
    "cells": "9\n3+ " + "r1c1 " * 150_000,
    "cells first": "a1 " * 300_000,
    "clues": "a b\nc d\n" + "1 + " * 200_000,
    "clue lines": "a b\nc d\n" + "a=1\n" * 100_000,
    "quotes": '{"' + '\\"' * 400_000,
    "open json": '{\n"meta": [\n' + "1,\n" * 400_000,
    "json cages": '{"size": 25, "cages": ['
    + '{"op":"=","target":1,"cells":[[0,0]]},' * 25_000
    + "0]}",
    "a wide drawing": "1\n" + ("|" + "-" * 900_000 + "|\n") * 4,
    "drawn clues": "1\n|---|\n|" + "1 " * 400_000 + "\n|   |\n|---|",
    "long cage lines": ("3+ r1c1" + " " * 900_000 + "r1c2\n") * 8,
    "titles": "a title\n" * 100_000,
    "rules": "parks\n" * 100_000,
    "rows": "1 2 3\n" * 100_000,
    "brackets": "[" * MILLION,
}


def limited():
    """The CPU limit is generous, so that only a read of the wrong order of growth trips it."""
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))


@pytest.mark.parametrize("name", EXCESSIVE)
def test_excessive_input_is_refused_briefly(run, name):
    done = run("solve", input=EXCESSIVE[name], preexec_fn=limited)
    assert done.returncode == 2
    assert 0 < len(done.stderr) < 1000


def test_an_endless_line_is_refused(run):
    assert "1 MB" in run("solve", "/dev/zero", preexec_fn=limited).stderr


@pytest.mark.skipif(sys.platform != "linux" or not COMPILED, reason="needs a memory cap, and speed")
@pytest.mark.parametrize(("command", "megabytes"), [("solve", 100), ("count", 70), ("grade", 130)])
def test_running_out_of_memory_is_unknown_and_the_batch_goes_on(run, command, megabytes):
    def capped():
        resource.setrlimit(resource.RLIMIT_AS, (megabytes * 2**20,) * 2)

    puzzles = [random_calcudoku(random.Random(1), 25, lengths=(3, 4)), TOWERS]
    text = "".join(convert(puzzle, "json") for puzzle in puzzles)
    done = run(command, "--json", "--timeout", 30, input=text, preexec_fn=capped)
    assert (done.returncode, "memory ran out" in done.stderr) == (3, True)
    assert (
        done.stdout.splitlines()[1:]
        == run(command, "--json", input=convert(TOWERS, "json")).stdout.splitlines()
    )


def test_the_sat_solver_is_not_made_without_memory_to_spare(monkeypatch):
    """It would abort the whole process."""
    pytest.importorskip("pysat")
    from skycage.solver import clause_learning

    monkeypatch.setattr(clause_learning, "SPARE_BYTES", 2**60)
    monkeypatch.setattr(clause_learning, "Glucose42", lambda: pytest.fail("it was made"))
    with pytest.raises(MemoryError):
        clause_learning.Glucose()
