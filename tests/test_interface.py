"""Programs keep working: all that a release has offered is still there, and all else is pinned.

Each folder in released/ has what one release added, and in withdrawn.txt what it took away, for
which the changelog has the upgrade step. Once that release is out, its folder never changes.
"""

import pytest

import skycage
from tests import interface
from tests.interface import RELEASES, pinned


@pytest.fixture(scope="module")
def today():
    return set(interface.facts())


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_all_that_a_release_offered_is_still_there(today, release):
    withdrawn = set().union(*(pinned(each, "withdrawn.txt") for each in RELEASES))
    assert sorted(pinned(release) - today - withdrawn) == []


def test_all_that_is_offered_is_pinned(today):
    unpinned = today.difference(*map(pinned, RELEASES))
    assert not unpinned, "add the output of `python -m tests.interface` to the coming release"


def test_what_a_later_release_adds_to_a_call_is_optional():
    subjects = set()
    for release in RELEASES:
        for subject, word in pinned(release):
            is_required = "=" not in word if subject.endswith("()") else "(required)" in word
            assert not (is_required and subject in subjects), (subject, word)
        subjects |= {subject for subject, _ in pinned(release)}


def test_the_arguments_of_a_class_are_its_attributes(today):
    hint, parse_error = skycage.hint(interface.BROKEN), skycage.ParseError("cause")
    for value in (interface.BROKEN, interface.BROKEN.cages[0], skycage.Count(1), hint, parse_error):
        words = (word for subject, word in today if subject == f"{type(value).__name__}()")
        names = [word.partition("=")[0].rpartition(":")[2] for word in words]
        assert names
        assert [name for name in names if not hasattr(value, name)] == []


@pytest.mark.parametrize(
    "name",
    ["solve", "count", "check", "candidates", "hint", "explain", "grade", "audit", "draw", "book"],
)
def test_a_text_in_place_of_a_puzzle_gets_our_own_error(name):
    with pytest.raises(skycage.PuzzleError, match=r"load\(\) a file"):
        getattr(skycage, name)("puzzle.txt")
