import multiprocessing
import os
import signal
import subprocess
import sys
import time
from itertools import count, islice

import pytest

import skycage
from skycage.parallel import ordered_map
from skycage.process_pool import ProcessPool


def test_a_short_parallel_run_always_ends_cleanly(run):
    for _ in range(5):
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
from skycage.parallel import ordered_map
from skycage.process_pool import ProcessPool

for _ in range(10):
    with ProcessPool(4) as pool:
        next(ordered_map(bytes, repeat(5_000_000), pool, 4))
"""


def test_workers_killed_while_they_send_do_not_hang_the_exit():
    done = subprocess.run(
        [sys.executable, "-c", LEAVE_IN_MID_SEND], capture_output=True, timeout=60
    )
    assert (done.returncode, done.stderr) == (0, b"")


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
