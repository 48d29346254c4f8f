"""The rules `distinct` and `any_operator` in candidates, hints, explanations and on paper."""

import pytest
from hypothesis import given, settings

import skycage
from skycage import Cage, Puzzle
from skycage.kernel import COMPILED
from skycage.render.rules import rule_sections
from tests.random_puzzles import randoms, ruled_calcudoku
from tests.reasoning.evidence import checked_explanation

CORNER = [(0, 0), (0, 1), (1, 1)]
REMINDER = "No digit may repeat in a cage."


@given(randoms)
@settings(max_examples=40)
def test_each_sentence_quotes_enough_and_names_the_rule_that_it_needs(rng):
    puzzle, grid = ruled_calcudoku(rng, rng.randint(3, 6 if COMPILED else 4))
    for played in checked_explanation(puzzle):
        assert all(grid[r][c] == digit for r, c, digit in played.placements)


def test_candidates_follow_both_rules():
    summed = Puzzle(4, cages=[Cage("+", 6, CORNER)])
    assert skycage.candidates(summed)[0][1] == [1, 2, 3, 4]
    assert skycage.candidates(summed.replace(distinct=True))[0][1] == [1, 2, 3]
    hidden = Puzzle(4, cages=[Cage("?", 2, CORNER)])
    assert skycage.candidates(hidden)[0][1] == [2]
    assert skycage.candidates(hidden.replace(any_operator=True))[0][1] == [1, 2, 4]


def test_the_rule_is_named_only_where_it_shortens_a_list():
    def hint(cells):
        givens = [[None] * 4, [None] * 4, [None, 1, None, None], [None, None, 2, None]]
        cages = [Cage("+", 6, cells)]
        return skycage.hint(Puzzle(4, cages=cages, givens=givens, distinct=True)).what

    assert REMINDER in hint(CORNER)
    assert REMINDER not in hint([(0, 0), (0, 1), (0, 2)])


def test_a_mistake_that_only_the_rule_forbids_is_explained_by_it():
    puzzle = Puzzle(4, cages=[Cage("+", 6, CORNER)], distinct=True)
    grid = [[None, 4, None, None], *[[None] * 4] * 3]
    assert skycage.check(puzzle.replace(distinct=False), grid).verdict == "on-track"
    assert skycage.check(puzzle, grid).mistakes == [(0, 1)]
    assert REMINDER in skycage.hint(puzzle, grid).what


def test_a_hidden_sign_is_shown_in_each_combination():
    puzzle = Puzzle(4, cages=[Cage("?", 1, CORNER)], any_operator=True)
    grid = [[2, 4, None, None], [None] * 4, [None, 2, None, None], [None] * 4]
    assert "needs 1 or 2 (4−2−1 or 4÷2÷2)" in skycage.hint(puzzle, grid).what


@pytest.mark.parametrize(
    ("rule", "caption", "printed"),
    [
        ("distinct", "No digit repeats in a cage.", "are all different"),
        ("any_operator", "Any ? may be", "in a cage of any size"),
    ],
)
def test_a_rule_is_drawn_and_printed_only_with_its_puzzles(rule, caption, printed):
    plain = Puzzle(6, cages=[Cage("?", 6, CORNER)])
    for puzzle, has_rule in ((plain, False), (plain.replace(**{rule: True}), True)):
        assert (caption in skycage.draw(puzzle).decode()) == has_rule
        assert (printed in " ".join(rule_sections([puzzle])["Calcudoku"])) == has_rule
