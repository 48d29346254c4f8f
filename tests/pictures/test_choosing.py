"""The steps between the networks and the puzzle, on likelihoods that are made up here."""

import itertools
from collections import Counter
from math import exp

import numpy as np
import pytest

from skycage import Cage, Puzzle
from skycage.model.grid import connected_to
from skycage.pictures.cages import Partitioner
from skycage.pictures.choosing import Chooser, Option, Slot
from skycage.pictures.regions import components
from skycage.pictures.text import ALPHABET, decoded
from skycage.text.messages import Message
from tests.samples import CALCUDOKU, CALCUDOKU_SOLUTION

CLUE = Message("doubt.clue", cell=(0, 0))


def build(cages):
    return Puzzle(4, cages=cages)


def chosen(misread, cost_of_truth):
    """The choice when `misread` cages seem to be sums, each 1 too large."""
    slots = []
    for cage in CALCUDOKU.cages:
        options = [Option(0, cage)]
        if len(cage.cells) > 1 and (misread := misread - 1) >= 0:
            total = sum(CALCUDOKU_SOLUTION[r][c] for r, c in cage.cells)
            options = [Option(0, Cage("+", total + 1, cage.cells)), Option(cost_of_truth, cage)]
        slots.append(Slot(CLUE, "clue", cage.cells, options))
    chooser = Chooser()
    return chooser.mended(chooser.as_read(slots, build), build)


@pytest.mark.parametrize("misread", [1, 3])
def test_the_solver_mends_likely_misreadings_and_tells_of_each(misread):
    choice = chosen(misread, cost_of_truth=2)
    assert (choice.puzzle, choice.result.status) == (CALCUDOKU, "unique")
    assert ["+, but was taken as" in d.text for d in choice.doubts()] == [True] * misread


def test_a_clue_that_was_read_surely_is_not_changed():
    assert chosen(1, cost_of_truth=20).result.status == "none"


def test_a_rival_that_fits_the_solution_too_is_named():
    cells = [(0, 0), (0, 1)]
    slot = Slot(
        CLUE, "clue", cells, [Option(0.1, Cage("-", 2, cells)), Option(2, Cage("/", 2, cells))]
    )
    choice = Chooser().as_read(
        [slot], lambda cages: Puzzle(4, cages=cages, givens=[[2, 4, 1, 3]] + [[None] * 4] * 3)
    )
    assert [doubt.text for doubt in choice.doubts()] == [
        "the clue in r1c1 was read as 2−, but may be 2÷"
    ]


def test_one_clue_to_a_cage_mends_any_one_missed_wall():
    cage_of = CALCUDOKU.cage_of()
    edges = [(a, b) for a in cage_of for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1)) if b in cage_of]
    walls = {(a, b): 6 if cage_of[a] != cage_of[b] else -6 for a, b in edges}
    clues = {cell: 6 if cell == cage.cells[0] else -6 for cell, cage in cage_of.items()}
    for edge in edges:
        seen = walls | {edge: -walls[edge] / 3}
        best = Partitioner(seen, clues, lambda shape, head: 0 if head else 7).likeliest()[0]
        assert best.cages == {cage.cells: cage.cells[0] for cage in CALCUDOKU.cages}


def test_the_beam_search_agrees_with_summing_every_path():
    frames = np.zeros((4, len(ALPHABET)))
    frames[:, :3] = np.random.default_rng(1).dirichlet([1] * 3, 4)
    chances = Counter()
    for path in itertools.product(range(3), repeat=4):
        text = "".join(ALPHABET[index] for index, _ in itertools.groupby(path) if index)
        chances[text] += frames[range(4), path].prod()
    assert {text: exp(-cost) for text, cost in decoded(frames).items()} == pytest.approx(chances)


def test_components_agree_with_flooding():
    mask = np.random.default_rng(1).random((30, 40)) < 0.58
    labels, pixels = components(mask), set(map(tuple, np.argwhere(mask).tolist()))
    for pixel in sorted(pixels)[::17]:
        assert {p for p in pixels if labels[p] == labels[pixel]} == connected_to(pixel, pixels)
