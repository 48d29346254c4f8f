"""The command on Windows. Elsewhere, each test first gives Python the ways that it has there."""

import json
import sys

import pytest

import skycage
from tests.processes import run_at_start_up
from tests.samples import CALCUDOKU, EXAMPLES, TOWERS

IS_WINDOWS = sys.platform == "win32"
simulated_only = pytest.mark.skipif(IS_WINDOWS, reason="replaces parts of the system")
# Libraries are imported first, since they would look for modules that only Windows has.
PRETEND = """
import click.shell_completion, ctypes, glob, shutil, sys, tempfile, types
import skycage.runtime.process_pool

sys.platform = "win32"
"""


@pytest.fixture
def on_windows(tmp_path, monkeypatch):
    """A function that makes the command believe in Windows, and run some code at its start."""

    def pretend(code=""):
        if not IS_WINDOWS:
            run_at_start_up(PRETEND, tmp_path, monkeypatch)
            run_at_start_up(code, tmp_path, monkeypatch)

    return pretend


@pytest.fixture
def folder(tmp_path):
    for name, puzzle in {"b": TOWERS, "a": CALCUDOKU, "a[1]": TOWERS}.items():
        text = skycage.convert(puzzle.replace(id=name), "json")
        (tmp_path / f"{name}.txt").write_text(text, encoding="utf-8")
    return tmp_path


@pytest.mark.parametrize(
    ("arguments", "names"),
    [
        (["solve", "*.txt"], ["a", "a[1]", "b"]),  # without click
        (["solve", "--smallest", "?.txt", "a.txt"], ["a", "b", "a"]),
        (["count", "a[1]*"], ["a[1]"]),
        (["hint", "b*", "3???/????/????/????"], ["b"]),
    ],
)
def test_patterns_are_expanded(run, on_windows, folder, arguments, names):
    on_windows()
    lines = run(*arguments, "--json").stdout.splitlines()
    assert [json.loads(line).get("id") for line in lines] == names


def test_patterns_are_expanded_for_drawings_and_pictures(run, on_windows, folder):
    on_windows()
    assert run("draw", "?.txt", "-o", "day.svg").stdout.split() == ["day-01.svg", "day-02.svg"]
    assert run("read", "?.txt").stderr.count(".txt: this is not a picture") == 2


def test_a_pattern_that_matches_nothing_is_bad_input(run, on_windows):
    on_windows()
    done = run("solve", "*.txt")
    assert (done.returncode, done.stderr) == (
        2,
        "skycage: *.txt: cannot be read: no file matches it\n",
    )


def test_only_the_names_of_input_files_are_patterns(run, on_windows, folder):
    on_windows()
    link, text = (skycage.convert(TOWERS, "puzzlink"), skycage.convert(CALCUDOKU, "json"))
    assert ("?" in link, "*" in text) == (True, True)
    assert run("count", link.strip(), text.strip()).stdout == "1\n1\n"
    made = run("generate", "calcudoku", "--size", 4, "--seed", 1, "--operators", "*").stdout
    assert {cage.op for cage in skycage.parse(made).cages} == {"*", "="}
    (folder / ("x" * 16)).touch()  # a name that the grid would match
    assert run("check", "b.txt", "?" * 16).returncode == 0


@simulated_only
def test_other_systems_leave_patterns_to_the_shell(run, folder):
    assert "*.txt: cannot be read: No such file" in run("solve", "*.txt").stderr


PIPE_CLOSED = """
import errno, io, os

class Closed(io.FileIO):
    def write(self, content):
        if os.path.sameopenfile(1, original):
            raise OSError(errno.EINVAL, "Invalid argument")
        return super().write(content)

original = os.dup(1)
sys.stdout = io.TextIOWrapper(io.BufferedWriter(Closed(1, "w", closefd=False)))
"""


@simulated_only
@pytest.mark.parametrize("arguments", [["solve", EXAMPLES / "towers.txt"], ["--help"]])
def test_a_closed_pipe_ends_quietly(run, on_windows, arguments):
    on_windows(PIPE_CLOSED)
    done = run(*arguments)
    assert (done.returncode, done.stderr) == (141, "")


def test_a_name_that_no_file_can_have_is_not_taken_for_a_closed_pipe(run, on_windows):
    on_windows("""
        def refuse(event, arguments):
            if event == "open" and "?" in str(arguments[0]):
                raise OSError(22, "Invalid argument", arguments[0])

        sys.addaudithook(refuse)
    """)
    done = run("generate", "towers", "-o", "what?.jsonl")
    assert (done.returncode, "cannot write what?.jsonl" in done.stderr) == (2, True)


CONSOLE = """
import io

class Console(io.TextIOWrapper):
    def isatty(self):
        return True

def get_mode(handle, mode):
    mode.contents.value = 3
    return 1

def set_mode(handle, mode):
    print("mode", mode, file=sys.stderr)
    return {obeys}

sys.stdout = Console(sys.stdout.detach())
sys.modules["msvcrt"] = types.SimpleNamespace(get_osfhandle=lambda descriptor: 7)
kernel32 = types.SimpleNamespace(GetConsoleMode=get_mode, SetConsoleMode=set_mode)
ctypes.windll = types.SimpleNamespace(kernel32=kernel32)
"""


@simulated_only
@pytest.mark.parametrize("obeys", [True, False])
def test_colours_are_sent_only_to_a_console_that_has_agreed(run, on_windows, monkeypatch, obeys):
    on_windows(CONSOLE.format(obeys=obeys))
    for name in ("NO_COLOR", "TERM"):
        monkeypatch.delenv(name, raising=False)
    done = run("solve", EXAMPLES / "towers.txt")
    assert (done.stderr, "┃" in done.stdout, "\x1b[" in done.stdout) == ("mode 7\n", True, obeys)


def test_redirected_output_is_utf8_and_reads_back(run, on_windows):
    on_windows("sys.stdout.reconfigure(encoding='cp1252')")
    text = skycage.convert(CALCUDOKU.replace(id="Задача é"), "json")
    assert skycage.parse(run("convert", "--to", "letter-grid", input=text).stdout).id == "Задача é"


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_what_powershell_saves_or_pipes_is_read(run, tmp_path, encoding):
    file = tmp_path / "saved.jsonl"
    file.write_text(skycage.convert(TOWERS, "json") * 2, encoding, newline="\r\n")
    with open(file, "rb") as piped:
        assert run("count", file, "-", input=None, stdin=piped).stdout == "1\n" * 4


# Windows waits for at most 63 things at once, which is why the standard pool stops at 61 workers.
FEW_HANDLES = """
import multiprocessing.connection, sys

def wait(handles, timeout=None, usual=multiprocessing.connection.wait):
    if len(handles) > 63:
        raise ValueError("need at most 63 handles")
    return usual(handles, timeout)

multiprocessing.connection.wait = wait
if sys.platform == "linux":
    multiprocessing.set_start_method("fork")  # which is far quicker
"""


def test_there_may_be_more_than_61_jobs(run, tmp_path, monkeypatch):
    run_at_start_up(FEW_HANDLES, tmp_path, monkeypatch)
    done = run("count", "--jobs", 64, input=skycage.convert(TOWERS, "json") * 200)
    assert (done.returncode, done.stdout, done.stderr) == (0, "1\n" * 200, "")
