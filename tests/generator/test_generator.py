import json
import os
import random
import socket
import subprocess
import sys
from collections import Counter

import pytest

import skycage
from skycage import ExhaustedError, PuzzleError, fingerprint, generate
from skycage.cli import cluster
from skycage.generator.squares import mixed_walk
from skycage.kernel import COMPILED
from skycage.reasoning.grading import LEVELS

pytestmark = pytest.mark.skipif(not COMPILED, reason="too slow without the compiled kernel")
REQUEST = ("generate", "calcudoku", "--size", "4", "--seed", "5")
LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}


def test_latin_squares_of_order_4_are_drawn_evenly():
    rng, each = random.Random(0), 40
    counts = Counter(tuple(mixed_walk(rng, 4).ranks()) for _ in range(576 * each))
    assert len(counts) == 576
    chi_square = sum((count - each) ** 2 / each for count in counts.values())
    assert 470 < chi_square < 690  # 575 degrees of freedom; each bound is a 1 in 1,000 event


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", ["calcudoku", "towers"])
def test_a_puzzle_is_unique_and_has_its_level(kind, level):
    for puzzle in generate(kind, 5, level, 3, seed=1):
        assert skycage.solve(puzzle) == ("unique", puzzle.meta["solution"], None)
        assert skycage.grade(puzzle)[:2] == (level, puzzle.meta["score"])
        assert puzzle.meta["level"] == level


@pytest.mark.parametrize(
    ("kind", "options", "holds"),
    [
        ("calcudoku", {"operators": "+"}, lambda p: {c.op for c in p.cages} <= {"+", "="}),
        ("calcudoku", {"operators": "×÷"}, lambda p: {c.op for c in p.cages} <= set("*/=")),
        ("calcudoku", {"hidden": True}, lambda p: {c.op for c in p.cages} <= {"?", "="}),
        ("calcudoku", {"cage_sizes": (2, 3)}, lambda p: {len(c.cells) for c in p.cages} == {2, 3}),
        ("calcudoku", {"givens": False}, lambda p: all(len(c.cells) > 1 for c in p.cages)),
        ("calcudoku", {"digits": range(-2, 4)}, lambda p: p.digits[0] == -2),
        ("calcudoku", {"boxes": (2, 3)}, lambda p: p.boxes == (2, 3)),
        (
            "towers",
            {"rim": "full", "givens": False},
            lambda p: len(p.rim_clues) == 24 and not p.givens,
        ),
        ("towers", {"rim": "minimal"}, lambda p: len(p.rim_clues) < 20),
        ("towers", {"parks": 1, "sums": True, "diagonals": True}, lambda p: p.sums and p.parks),
    ],
)
def test_options(kind, options, holds):
    for puzzle in generate(kind, 6, "medium", 2, seed=2, **options):
        assert holds(puzzle)
        assert skycage.grade(puzzle).level == "medium"


@pytest.mark.parametrize(
    "request_",
    [{"size": 2}, {"level": "tough"}, {"operators": "%"}, {"rim": "full"}, {"count": -1}],
)
def test_a_bad_request_is_refused_at_once(request_):
    with pytest.raises(PuzzleError):
        generate("calcudoku", **request_)


def test_a_difference_does_not_betray_its_digits():
    pairs = Counter()
    for puzzle in generate("calcudoku", 6, "easy", 400, seed=3):
        for cage in puzzle.cages:
            if (cage.op, cage.target) == ("-", 3):
                pairs[min(puzzle.meta["solution"][r][c] for r, c in cage.cells)] += 1
    assert sorted(pairs) == [1, 2, 3]  # 1 and 4, and 3 and 6, could have been divisions
    assert max(pairs.values()) < 1.5 * min(pairs.values())


def test_a_seed_gives_the_same_puzzles_everywhere():
    made = [next(generate(kind, 4, seed=0)) for kind in ("calcudoku", "towers")]
    assert [skycage.convert(puzzle, "tatham").strip() for puzzle in made] == [
        "4:a__a_7a__bba,s3m6m8m6a7a6a4a1",
        "4:3//2/3//2/3/2//3/2//3/2//3",
    ]


def test_fewer_puzzles_are_a_prefix_whatever_the_jobs():
    many = list(generate("towers", 4, "easy-medium", 12, seed=4))
    assert list(generate("towers", 4, "easy-medium", 7, seed=4, jobs=2)) == many[:7]
    assert {puzzle.meta["level"] for puzzle in many} == {"easy", "medium"}


def test_a_class_that_runs_out_gives_what_there_is(run):
    done = run("generate", "towers", "--size", 3, "--rim", "full", "--count", 50, "--seed", 0)
    assert done.returncode == 3
    assert f"run out; made {len(done.stdout.splitlines())} of 50" in done.stderr
    assert len({fingerprint(puzzle) for puzzle in skycage.parse_all(done.stdout)}) == 3
    with pytest.raises(ExhaustedError, match="may be none"):
        next(generate("calcudoku", 3, cage_sizes=(2, 2)))


def test_an_interrupted_run_resumes(run, tmp_path):
    whole = run(*REQUEST, "--count", 9, "--steps").stdout
    file = tmp_path / "set.jsonl"
    file.write_text(whole[: len(whole) // 2])
    assert "exists" in run(*REQUEST, "-o", file).stderr
    assert "other options" in run(*REQUEST, "--count", 9, "--hidden", "-o", file, "--resume").stderr
    assert run(*REQUEST[:-2], "--count", 9, "--steps", "-o", file, "--resume").returncode == 0
    assert file.read_text() == whole
    assert json.loads(whole.splitlines()[0])["meta"]["steps"][0]["text"]


def test_a_cluster_that_loses_a_worker_gives_the_same_output(run):
    from distributed import Client, LocalCluster

    expected = run(*REQUEST, "--count", 600).stdout
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **LOOPBACK) as workers,
        Client(workers) as client,
    ):
        victim = next(iter(client.run(os.getpid).values()))
        command = [sys.executable, "-m", "skycage", *REQUEST, "--count", "600"]
        command += ["--scheduler", workers.scheduler_address]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            first = process.stdout.readline()
            os.kill(victim, 9)
            assert first + process.stdout.read() == expected
    assert process.returncode == 0


def test_small_grids_can_be_made_by_the_hundred():
    assert len(list(generate("calcudoku", 3, count=120, seed=5))) == 120


@pytest.mark.parametrize(
    "form", ["tls://127.0.0.1:{}", "http://127.0.0.1:{}", "tcp://127.0.0.1:{}x"]
)
def test_a_scheduler_address_of_the_wrong_kind_is_explained(run, form):
    with socket.create_server(("127.0.0.1", 0)) as own:
        done = run(*REQUEST, "--scheduler", form.format(own.getsockname()[1]))
    assert (done.returncode, "an address looks like" in done.stderr) == (2, True)


def test_a_cluster_without_workers_is_not_awaited_in_silence(monkeypatch, capsys):
    from distributed import LocalCluster

    monkeypatch.setattr(cluster, "POLL_SECONDS", 0.05)
    monkeypatch.setattr(cluster, "WORKERLESS_SECONDS", 0.2)
    with (
        LocalCluster(n_workers=0, **LOOPBACK) as empty,
        cluster.cluster_at(empty.scheduler_address) as (executor, jobs),
        pytest.raises(ExhaustedError, match="start some"),
    ):
        next(generate("towers", 4, executor=executor, jobs=jobs))
    assert "no workers; waiting" in capsys.readouterr().err
