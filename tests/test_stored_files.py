"""Stored puzzles open whole, and mean what they meant.

Each release wrote the files in its folder of released/ itself. The page's saved games and links
are in browser/test_stored_formats.py, and the resuming of a data set in test_data_sets.py.
"""

import pickle

import pytest

import skycage
from skycage.generator.splits import split_of
from tests.interface import RELEASES
from tests.samples import CALCUDOKU, TOWERS

each_release = pytest.mark.parametrize("release", RELEASES[:2], ids=lambda folder: folder.name)


def lines_of(path):
    return path.read_text(encoding="utf-8").splitlines()


def puzzles_of(release):
    return list(skycage.load_all(release / "puzzles.jsonl"))


@each_release
def test_json_is_written_back_unchanged(release):
    written = [skycage.convert(puzzle, "json").rstrip() for puzzle in puzzles_of(release)]
    assert written == lines_of(release / "puzzles.jsonl")


@each_release
def test_the_rules_keep_their_meaning(release):
    counts = [str(skycage.count(puzzle)) for puzzle in puzzles_of(release)]
    assert counts == lines_of(release / "solution-counts.txt")


@each_release
def test_pickled_puzzles_can_be_used(release):
    pickled = pickle.loads((release / "puzzles.pickle").read_bytes())
    for puzzle, expected in zip(pickled, puzzles_of(release)[: len(pickled)], strict=True):
        assert vars(puzzle) == vars(expected)


@pytest.mark.parametrize(("name", "puzzle"), [("calcudoku", CALCUDOKU), ("towers", TOWERS)])
def test_the_notations_of_version_1_0_are_read(name, puzzle):
    path = RELEASES[0] / f"{name}.txt"
    assert list(skycage.load_all(path)) == [puzzle] * (lines_of(path).count("# next") + 1)


def test_fingerprints_and_splits_are_those_of_version_1_1():
    puzzles = [puzzle for release in RELEASES[:2] for puzzle in puzzles_of(release)]
    found = [f"{each} {split_of(each)}" for each in map(skycage.fingerprint, puzzles)]
    assert found == lines_of(RELEASES[1] / "fingerprints.txt")


def test_the_stamp_of_version_1_2_is_read():
    (reading,) = skycage.read_picture(RELEASES[2] / "stamped.svg")
    assert reading == (TOWERS.replace(digits=range(4)), "unique", ())


def test_a_sum_of_0_is_a_clue_only_where_some_digits_could_make_it():
    stored = '{"version":1,"size":2,"top":[0,2],"sums":true%s}'
    assert skycage.parse(stored % "").top == (None, 2)
    assert skycage.parse(stored % ',"digits":[0,2]').top == (0, 2)


@pytest.mark.parametrize("later", ['"version":2', '"version":1,"killer":true'])
def test_what_only_a_later_release_could_write_is_refused_and_not_misread(later):
    with pytest.raises(skycage.ParseError, match=r"version 2|'killer'"):
        skycage.parse(f'{{"size":2,{later}}}')
