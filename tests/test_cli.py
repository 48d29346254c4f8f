import json
import os
import signal
import subprocess
import sys

import pytest

from skycage import Puzzle, convert
from skycage.render.scene import Scene
from skycage.render.terminal import as_text
from tests.samples import CALCUDOKU, CALCUDOKU_SOLUTION, EXAMPLES, TOWERS

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")
NONE = '{"id": "clash", "size": 2, "givens": [[1, 1], [null, null]]}\n'


def lines_of(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_the_contests_get_exactly_their_answers(run):
    done = run("solve", input=(EXAMPLES / "contest-calcudoku.in").read_text())
    assert (done.returncode, done.stdout, done.stderr) == (0, "1423\n4231\n2314\n3142\n", "")
    cases = (
        (EXAMPLES / "contest-towers.in").read_text().replace("2", "3", 1) + "\n3\n" + "-----\n" * 5
    )
    done = run("solve", input=cases)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == "3421\n1234\n4312\n2143\n\nno\n\n123\n231\n312\n\n"


def test_an_id_may_be_an_argument(run):
    done = run("solve", "--json", convert(CALCUDOKU, "tatham").strip())
    assert lines_of(done) == [{"status": "unique", "solution": CALCUDOKU_SOLUTION, "other": None}]


@pytest.mark.parametrize(
    ("arguments", "text", "status", "message"),
    [
        (["solve"], '{"size": 1}', 0, "only solution"),
        (["solve"], '{"size": 3}', 0, "more than one"),
        (["solve"], NONE, 1, "skycage audit"),
        (["solve"], "", 2, "no puzzle"),
        (["solve", "missing.txt"], "", 2, "missing.txt: cannot be read"),
        (["solve", "--fast"], "", 2, "No such option"),
        (["solve", "--timeout", "0"], '{"size": 9}', 3, "time ran out"),
        (["count", "--timeout", "0.1"], '{"size": 9}', 3, "time ran out"),
        (["count", "--limit", "5"], '{"size": 9}', 0, "limit"),
        (["convert", "--to", "tatham"], '{"size": 12}', 2, "cannot express"),
    ],
)
def test_exit_statuses(run, arguments, text, status, message):
    done = run(*arguments, input=text)
    assert done.returncode == status
    assert message in done.stderr


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_batch_answers_round_a_bad_record(run, jobs):
    text = (convert(TOWERS, "json") + '{"id": 7, "size": 99}\n{"size": 4, "to\n' + NONE) * 20
    done = run("solve", "--json", "--jobs", jobs, input=text)
    expected = [(None, "unique"), (7, "invalid"), (None, "invalid"), ("clash", "none")]
    assert [(line.get("id"), line["status"]) for line in lines_of(done)] == expected * 20
    assert done.returncode == 2
    assert "standard input, line 2, column 11: size must be" in done.stderr


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_jobs_change_no_output(run, flags):
    text = (convert(TOWERS, "json") * 40 + NONE + '{"size": 3}\n') * 5
    alone, shared = (run("solve", *flags, "--jobs", jobs, input=text) for jobs in (1, 2))
    assert (shared.stdout, shared.stderr) == (alone.stdout, alone.stderr)


def test_count_and_list(run):
    assert run("count", input='{"size": 4}').stdout == "576\n"
    assert run("count", "--list", input='{"size": 2}').stdout == "12\n21\n\n21\n12\n\n"
    (line,) = lines_of(run("count", "--list", "--json", "--limit", 3, input='{"id": 1, "size": 3}'))
    assert (line["id"], line["count"], line["exact"], len(line["solutions"])) == (1, 3, False, 3)


def test_convert_counts_the_contest_cases(run):
    text = (EXAMPLES / "contest-towers.in").read_text()
    assert run("convert", "--to", "contest-towers", input=text).stdout == text


def test_version_says_how_the_kernel_runs(run):
    assert run("--version").stdout.split()[-1] in ("(compiled)", "(interpreted)")


def test_a_drawing_shows_walls_clues_and_rim():
    puzzle = Puzzle(2, cages=[CALCUDOKU.cages[0]], left=[None, 2], givens=[[None] * 2, [1, None]])
    assert as_text(Scene(puzzle)).splitlines() == [
        "  ┏━━━━━┯━━━━━┓",
        "  ┃3−   │     ┃",
        "  ┃     │     ┃",
        "  ┣━━━━━┿━━━━━┫",
        "  ┃     │     ┃",
        "2 ┃  1  │     ┃",
        "  ┗━━━━━┷━━━━━┛",
    ]


def test_a_drawing_survives_an_ascii_terminal(run):
    done = run("draw", EXAMPLES / "calcudoku.txt", env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert done.stdout.isascii()
    assert "|32x  |" in done.stdout


def test_control_characters_do_not_reach_the_terminal(run):
    done = run("solve", input=NONE.replace("clash", "\\u001b[2J") + "\x1b[2J 1\n")
    assert "\x1b" not in done.stdout + done.stderr
    assert "\\x1b[2J" in done.stderr


@posix_only
@pytest.mark.parametrize("no_color", ["", "1"])
def test_solve_draws_on_a_terminal(run, no_color):
    screen, terminal = os.openpty()
    environment = {**os.environ, "NO_COLOR": no_color, "TERM": "xterm"}
    run("solve", EXAMPLES / "towers.txt", stdout=terminal, env=environment)
    shown = os.read(screen, 65536).decode()
    os.close(screen)
    os.close(terminal)
    assert "┃" in shown
    assert ("\x1b[" in shown) == (not no_color)


def start(*arguments, text):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-m", "skycage", *arguments]
    process = subprocess.Popen(command, text=True, start_new_session=True, **pipes)
    process.stdin.write(text)
    process.stdin.close()
    return process


@posix_only
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_stops_an_endless_search(jobs):
    # A suite run in the background ignores SIGINT, and the command would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with start("count", "--jobs", jobs, text='{"size": 2}\n' + '{"size": 12}\n' * 3) as process:
        assert process.stdout.readline() == "2\n"
        os.killpg(process.pid, signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, "")


@posix_only
def test_a_closed_pipe_ends_quietly():
    with start("count", "--list", text='{"size": 9}') as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (141, "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_reported(run):
    with open("/dev/full", "w") as full:
        done = run("solve", EXAMPLES / "towers.txt", stdout=full)
    assert done.returncode == 2
    assert "No space left" in done.stderr
