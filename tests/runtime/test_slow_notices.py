"""Without the compiled modules or python-sat skycage still works, and says once why it is slow."""

import logging
import random
import subprocess
import sys
from types import ModuleType

import pytest

import skycage
from skycage.runtime import deadline, slow_notices
from skycage.solver import enumeration
from tests.oracle import solution_ranks
from tests.random_puzzles import hurried_stages, random_calcudoku
from tests.samples import ROOT


@pytest.fixture(autouse=True)
def nothing_said_yet():
    slow_notices.warn_once.cache_clear()


@pytest.fixture
def spend(monkeypatch):
    """Stop the clock of uncompiled work, and return a function that moves it on."""
    spent = []
    monkeypatch.setattr(slow_notices, "process_time", lambda: sum(spent))
    monkeypatch.setattr(deadline, "_UNCOMPILED_WORK", slow_notices.UncompiledWork())
    return spent.append


@pytest.mark.parametrize("is_compiled", [False, True])
def test_many_short_jobs_add_up_to_one_notice(monkeypatch, caplog, spend, is_compiled):
    monkeypatch.setattr(deadline, "COMPILED", is_compiled)
    for _ in range(100):
        job = deadline.Deadline()
        spend(0.1)
        job.check()
    assert caplog.messages == ([] if is_compiled else [slow_notices.UNCOMPILED])


def test_the_callers_own_work_between_jobs_is_not_blamed_on_us(monkeypatch, caplog, spend):
    monkeypatch.setattr(deadline, "COMPILED", False)
    monkeypatch.setattr(skycage.solver, "COMPILED", False)
    for _ in range(3):
        spend(60)
        assert skycage.solve(skycage.Puzzle(2)).status == "multiple"
    assert caplog.messages == []


def test_the_uncompiled_command_says_why_it_is_slow():
    script = """
from tests.interpreted import prefer_sources
prefer_sources()
from skycage import cli
from skycage.runtime import slow_notices
slow_notices.NOTICEABLE_SECONDS = -1
cli.main()
"""
    command = [sys.executable, "-c", script, "count", "--limit", "500"]
    done = subprocess.run(command, input='{"size": 6}', capture_output=True, text=True, cwd=ROOT)
    assert done.stderr.count(slow_notices.UNCOMPILED) == 1
    assert "500" in done.stdout


@pytest.mark.parametrize("stand_in", [None, ModuleType("broken")], ids=["missing", "broken"])
def test_search_goes_on_alone_without_python_sat(monkeypatch, caplog, stand_in):
    monkeypatch.delitem(sys.modules, "skycage.solver.clause_learning", raising=False)
    monkeypatch.setitem(sys.modules, "pysat.solvers", stand_in)
    monkeypatch.setattr(enumeration, "STAGES", hurried_stages())
    for seed in range(20):
        puzzle = random_calcudoku(random.Random(seed), 4, lengths=(3, 4))
        assert skycage.count(puzzle) == len(solution_ranks(puzzle))
    assert caplog.record_tuples == [("skycage", logging.WARNING, slow_notices.NO_SAT_SOLVER)]
