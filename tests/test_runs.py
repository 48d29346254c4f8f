"""How findings become steps: what is told together, what is split, and the links that are said."""

import pytest

import skycage
from skycage import Cage, Puzzle
from skycage.reasoning.justifying import Node
from skycage.reasoning.reasoner import Reasoner
from skycage.reasoning.steps import merged, play
from skycage.reasoning.tower_counting import TowerCounter
from skycage.reasoning.trial_search import NO_LIMIT


def rows(size, *typed):
    """A grid from its first rows, typed with `.` for an empty cell."""
    filled = [[None if sign == "." else int(sign) for sign in row] for row in typed]
    return filled + [[None] * size] * (size - len(filled))


def told(puzzle, technique):
    """The texts of the steps for all that one technique finds at once."""
    with Reasoner(puzzle, played=True) as reasoner:
        reasoner.finder.keep_only(frozenset([technique]))
        nodes = [Node(d, reasoner.position(), 0) for d in reasoner.finder.all_open(NO_LIMIT)]
        moves = [move for node in nodes for move in node.moves(node.placed or node.removed)]
        return [step.text for step in merged(play(reasoner, moves))]


def test_the_singles_of_one_line_share_a_sentence():
    first, *_ = skycage.explain(Puzzle(4, givens=rows(4, "12..", "..3.")))
    assert first.text.startswith("In row 1, 3 fits only in r1c4, which leaves 4 for r1c3.")


@pytest.mark.parametrize(("size", "most"), [(6, 6), (9, 4)])
def test_fewer_singles_are_told_together_on_a_larger_grid(size, most):
    givens = [[(r + c) % size + 1 if r != c else None for c in range(size)] for r in range(size)]
    steps = skycage.explain(Puzzle(size, givens=givens))
    assert max(len(step.placements) for step in steps) == most


def test_how_near_is_too_near_is_said_once_for_a_digit():
    puzzle = Puzzle(4, left=[3, None, 2, None], right=[2, None, 3, None])
    (text,) = told(puzzle, "tall-tower")
    assert text.count("hide too many") == 1
    assert "r1c3 in row 1 (not r1c1, r1c2 or r1c4), then r3c2 in row 3" in text


@pytest.mark.parametrize(
    ("clue", "line", "reason"),
    [
        (2, "...5.", None),
        (2, "....5", "goes in r1c1: in r1c2, r1c3 or r1c4 it would be one too many for the 2"),
        (3, "3.51.", "goes in r1c2: in r1c5 it would be hidden from the 3 on the left"),
    ],
)
def test_a_tower_is_placed_by_counting_the_taller_ones(clue, line, reason):
    puzzle = Puzzle(5, left=[clue, None, None, None, None], givens=rows(5, line))
    texts = told(puzzle, "tall-tower")
    assert reason in texts[0] if reason else not texts


def test_a_rule_for_the_clue_two_is_stated_once():
    puzzle = Puzzle(4, left=[2, 2, None, None])
    (text,) = told(puzzle, "second-tallest")
    assert text.endswith("Likewise for the 2 left of row 2: r2c2 cannot be 3.")


def test_a_count_says_why_a_tower_has_to_be_in_front():
    (clue,) = Puzzle(5, left=[2, None, None, None, None]).rim_clues
    line = [frozenset(digits) for digits in ({1, 2}, {1, 2, 4}, {5}, {1, 2, 3}, {1, 2, 3})]
    assert TowerCounter([clue], range(1, 6), [(0, 2)]).refute(line).words() == (
        "the 4 would be in r1c2, and the 2 left of row 1 would see r1c1, r1c2 and the 5"
    )


def test_a_long_argument_becomes_a_step_for_each_case():
    marks = [[(), (), (2, 3), (), (1, 2)], *[[()] * 5] * 4]
    puzzle = Puzzle(5, cages=[Cage("+", 7, [(0, 0), (0, 1)])], marks=marks)
    endings = [text.rpartition(". ")[2] for text in told(puzzle, "whole-line")]
    assert {f"So r1c4 cannot be {digit}." for digit in (1, 2, 3)} <= set(endings)


def test_two_cages_name_the_digits_that_one_would_take_from_the_other():
    cages = [Cage("+", 9, [(0, 0), (0, 1)]), Cage("-", 1, [(0, 2), (0, 3)])]
    assert any(
        "That would take the 5 and 6 of row 1, one of which the 9+ cage needs" in text
        for text in told(Puzzle(6, cages=cages), "two-cages")
    )
