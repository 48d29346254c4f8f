"""Work shared among processes, however this system can start them.

Windows and macOS spawn them, and Linux forks them or, from Python 3.14, uses a fork server.
"""

import json
import logging
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from itertools import count, islice

import pytest

import skycage
from skycage.runtime.parallel import ordered_map
from skycage.runtime.process_pool import ProcessPool
from tests.processes import WARN_WHEN_SOLVING, run_at_start_up, started
from tests.samples import TOWERS

NONE = '{"id": "clash", "size": 2, "givens": [[1, 1], [null, null]]}\n'
SOUND = skycage.convert(TOWERS, "json")


@pytest.fixture(autouse=True, params=multiprocessing.get_all_start_methods())
def start_method(request, tmp_path, monkeypatch):
    code = f"import multiprocessing; multiprocessing.set_start_method({request.param!r})"
    run_at_start_up(code, tmp_path, monkeypatch)
    usual = multiprocessing.get_start_method()
    multiprocessing.set_start_method(request.param, force=True)
    yield request.param
    multiprocessing.set_start_method(usual, force=True)


def python(*arguments, **options):
    """What Python prints. It has to succeed, and say nothing on standard error."""
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


UNGUARDED = """
import enum, skycage

class Word(str, enum.Enum):
    KIND, RIM, SPLIT = "towers", "any", "train"

print("started")
spec = __spec__
made = skycage.generate(Word.KIND, 4, count=3, seed=1, rim=Word.RIM, split=Word.SPLIT, jobs=2)
print(list(made) == list(skycage.generate("towers", 4, count=3, seed=1, split="train")))
print(__spec__ is spec)
"""


@pytest.mark.parametrize("arguments", [["script.py"], ["-m", "script"], ["-"]], ids=" ".join)
def test_a_script_needs_no_main_guard(tmp_path, arguments):
    (tmp_path / "script.py").write_text(UNGUARDED, encoding="utf-8")
    assert python(*arguments, cwd=tmp_path, input=UNGUARDED) == "started\nTrue\nTrue\n"


def test_a_worker_that_cannot_start_is_not_blamed_on_memory(run, tmp_path, monkeypatch):
    code = "import os; multiprocessing.Process.run = lambda self: os._exit(1)"
    run_at_start_up(code, tmp_path, monkeypatch)
    done = run("solve", "--jobs", 2, input=SOUND)
    assert done.returncode == 2
    assert (
        done.stderr == "skycage: cannot start 2 worker processes: one of them ended as it started\n"
    )


def test_a_worker_of_another_pool_is_told_that_it_can_have_no_jobs():
    with ProcessPool(1) as pool, pytest.raises(skycage.SkycageError, match="cannot start 2"):
        pool.submit(ProcessPool, 2).result()


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_batch_answers_round_a_bad_record(run, jobs):
    text = (SOUND + '{"id": 7, "size": 99}\n{"size": 4, "to\n' + NONE) * 20
    done = run("solve", "--json", "--jobs", jobs, input=text)
    expected = [(None, "unique"), (7, "invalid"), (None, "invalid"), ("clash", "none")]
    assert [
        (line.get("id"), line["status"]) for line in map(json.loads, done.stdout.splitlines())
    ] == expected * 20
    assert done.returncode == 2
    assert "standard input, line 2, column 11: size must be" in done.stderr


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_jobs_change_no_output(run, flags):
    text = (SOUND * 40 + NONE + '{"size": 3}\n') * 5
    alone, shared = (run("solve", *flags, "--jobs", jobs, input=text) for jobs in (1, 2))
    assert (shared.stdout, shared.stderr) == (alone.stdout, alone.stderr)


def test_a_warning_from_every_worker_is_one_note(run, tmp_path, monkeypatch):
    run_at_start_up(WARN_WHEN_SOLVING, tmp_path, monkeypatch)
    assert run("solve", "--jobs", 2, input=SOUND * 50).stderr == "skycage: 100% slow\n"


def test_a_warning_from_every_worker_is_logged_once_in_the_caller(caplog):
    warn = logging.getLogger("skycage").warning
    with ProcessPool(2) as pool:
        list(ordered_map(warn, ["slow"] * 50, pool, 2))
    assert caplog.messages == ["slow"]


# On Windows, no signal ends a wait for a lock.
WAITS_DEAF_TO_CTRL_C = """
import signal, threading

def wait(*arguments, usual=threading.Condition.wait):
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        return usual(*arguments)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)

threading.Condition.wait = wait
"""


@pytest.mark.skipif(os.name != "posix", reason="needs a process group to signal")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_stops_an_endless_search(tmp_path, monkeypatch, jobs):
    run_at_start_up(WAITS_DEAF_TO_CTRL_C, tmp_path, monkeypatch)
    # A suite run in the background ignores SIGINT, and the command would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with started("count", "--jobs", jobs, text='{"size": 2}\n' + '{"size": 12}\n' * 3) as process:
        assert process.stdout.readline() == "2\n"
        time.sleep(0.3)  # until it waits for the next answer
        os.killpg(process.pid, signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (130, "")


def test_a_short_parallel_run_always_ends_cleanly(run):
    for _ in range(3):
        done = run("generate", "calcudoku", "--size", 4, "--count", 10, "--seed", 1, "--jobs", 2)
        assert (done.returncode, done.stderr, len(done.stdout.splitlines())) == (0, "", 10)


def test_leaving_a_pool_kills_only_its_own_workers():
    first, second = (skycage.generate("towers", 4, count=30, seed=1, jobs=2) for _ in range(2))
    made = [next(first), next(second)]
    bystander = multiprocessing.Process(target=time.sleep, args=(60,), daemon=True)
    bystander.start()
    first.close()
    assert [made[1], *second] == list(skycage.generate("towers", 4, count=30, seed=1))
    assert bystander.is_alive()
    bystander.kill()


LEAVE_IN_MID_SEND = """
from itertools import repeat
from multiprocessing import get_start_method
from skycage.runtime.parallel import ordered_map
from skycage.runtime.process_pool import ProcessPool

for _ in range(10 if get_start_method() == "fork" else 2):
    with ProcessPool(4) as pool:
        next(ordered_map(bytes, repeat(5_000_000), pool, 4))
"""


def test_workers_killed_while_they_send_do_not_hang_the_exit():
    assert python("-c", LEAVE_IN_MID_SEND) == ""


def die_at_five(number):
    if number == 5:
        os.kill(os.getpid(), signal.SIGTERM)
    return number


def test_a_worker_that_dies_is_reported():
    with ProcessPool(2) as pool, pytest.raises(skycage.ExhaustedError, match="was killed"):
        list(islice(ordered_map(die_at_five, count(), pool, 2), 100))


def test_an_error_in_a_worker_reaches_the_caller():
    with ProcessPool(1) as pool:
        with pytest.raises(skycage.PuzzleError, match="size must be"):
            pool.submit(skycage.Puzzle, 99).result()
        assert pool.submit(int, "11", base=2).result() == 3
