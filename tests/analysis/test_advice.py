"""A puzzle that was only misread is not blamed: the other reading is named."""

import json

import pytest

import skycage
from tests.samples import text_of

TOMTOM = text_of("hidden-long-subtraction")
CLOCKWISE = text_of("clockwise-no-brackets-none")
EITHER_ORDER = text_of("clockwise-no-brackets")


@pytest.mark.parametrize("command", ["solve", "count", "hint", "explain", "grade", "check"])
@pytest.mark.parametrize(
    ("text", "name"), [(TOMTOM, "line tomtom"), (CLOCKWISE, "(--from codewars)")]
)
def test_a_command_names_the_reading_that_solves(run, command, text, name):
    done = run(command, input=text)
    assert done.returncode == 1
    assert name in done.stderr


def test_the_named_readings_do_solve(run):
    assert run("solve", input=f"tomtom\n{TOMTOM}").stdout == "1423\n2341\n4132\n3214\n"
    assert run("solve", "--from", "codewars", input=CLOCKWISE).stdout == "2314\n4132\n1243\n3421\n"
    assert (
        "(--from rush01)" in run("solve", input=f"[{text_of('rush01-command-line')[11:-2]}]").stderr
    )


def test_the_released_order_is_kept_when_both_solve(run):
    done = run("solve", input=EITHER_ORDER)
    assert (done.returncode, done.stdout) == (0, "2134\n1243\n4312\n3421\n")
    assert "(--from codewars), the rim clues also give exactly one solution" in done.stderr
    assert "exactly one" not in run("solve", "--from", "rush01", input=EITHER_ORDER).stderr


@pytest.mark.parametrize(("text", "name"), [(TOMTOM, "tomtom"), (CLOCKWISE, "codewars")])
def test_an_audit_says_so_before_it_blames_clues(run, text, name):
    (advice,) = skycage.audit(skycage.parse(text)).advice
    assert name in advice
    done = run("audit", input=text)
    assert done.stdout.index(name) < done.stdout.index("cannot all hold")
    assert "exactly one" not in done.stderr
    assert json.loads(run("audit", "--json", input=text).stdout)["advice"] == [advice]


@pytest.mark.parametrize("text", [TOMTOM.replace("g=4", "g=3"), "1 1 1 1 " * 4])
def test_there_is_no_advice_if_no_reading_solves(run, text):
    assert skycage.audit(skycage.parse(text)).advice == []
    assert "exactly one" not in run("solve", input=text).stderr
