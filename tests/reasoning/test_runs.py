"""How findings become steps: what is told together, what is split, and the links that are said."""

import pytest

import skycage
from skycage import Cage, Puzzle
from skycage.reasoning.cage_layout import snag
from skycage.reasoning.cage_table import table_of
from skycage.reasoning.facts import Listed
from skycage.reasoning.finding import Goal
from skycage.reasoning.justifying import Node
from skycage.reasoning.reasoner import Reasoner
from skycage.reasoning.steps import merged, play
from skycage.reasoning.techniques.cage_candidates import Misfits
from skycage.reasoning.techniques.rim_lines import Counting
from skycage.reasoning.techniques.singles import NakedSingle
from skycage.reasoning.tower_counting import TowerCounter
from skycage.reasoning.trial_search import NO_LIMIT
from skycage.text.wording import said
from tests.reasoning.evidence import checked_explanation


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
    assert "In row 3, it goes in r3c2: r3c1 is too near the 2 on the left" in text


@pytest.mark.parametrize(
    ("clue", "line", "reason"),
    [
        (2, "...5.", None),
        (2, "....5", "goes in r1c1: in r1c2, r1c3 or r1c4 the 2 on the left would see too many"),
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
    assert said(TowerCounter([clue], range(1, 6), [(0, 2)]).refute(line).words()) == (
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


def test_a_cell_that_is_left_one_digit_accounts_for_each_of_the_others():
    puzzle = Puzzle(7, givens=rows(7, ".5....."), marks=[[(3, 7), *[()] * 6], *[[()] * 7] * 6])
    with Reasoner(puzzle, played=True) as reasoner:
        single = NakedSingle.of(reasoner.position(), (0, 0), 7, among=[1, 5, 7])
    assert said(single.follow_up()) == "With 1 ruled out earlier, row 1 leaves only 7 for r1c1."
    assert said(single.follow_up([3])) == "r1c1 was down to 3 or 7, so it is 7."
    assert said(single.sentence()) == "With 1 ruled out, row 1 leaves only 7 for r1c1."


@pytest.mark.parametrize(
    ("free", "reason"),
    [
        (({2}, {2}, {2, 6}), "has no cell for its 3"),
        (({2, 3, 6}, {2, 3, 6}, {5}), "has no digit for r1c3"),
        (({2, 3, 6}, {2}, {2}), "has only one cell for its 3 and 6"),
        (({2}, {3}, {6}), "would put two 2s in row 1"),
    ],
)
def test_why_a_combination_cannot_be_laid_out(free, reason):
    cells = {(0, column): frozenset(digits) for column, digits in enumerate(free)}
    assert said(snag((2, 2, 3, 6), {(0, 3): 2}, cells, Puzzle(6).houses)) == reason


def test_a_snag_names_the_candidate_that_would_keep_equal_digits_apart():
    free = {(0, 0): frozenset([2, 3]), (0, 1): frozenset([3]), (1, 1): frozenset([2, 3])}
    assert (
        said(snag((2, 3, 3), {}, free, Puzzle(6).houses))
        == "would need 2 in r1c2 to keep the 3s apart"
    )


def misfit_sentence(puzzle, cell, digit):
    with Reasoner(puzzle, played=True) as reasoner:
        table = table_of(reasoner.position(), puzzle.cages[0])
        return said(Misfits.of(table, Goal({cell: frozenset([digit])}, {})).sentence())


@pytest.mark.parametrize(
    ("op", "target", "digit", "reason"),
    [
        ("+", 8, 6, "would leave 2 for r1c2 and r1c3, which needs a repeat (1+1)"),
        ("*", 140, 3, "3 does not divide 140"),
        ("*", 140, 2, "would leave 70 for r1c2 and r1c3, which they cannot make"),
    ],
)
def test_a_digit_that_is_in_no_combination_is_told_why(op, target, digit, reason):
    puzzle = Puzzle(7, cages=[Cage(op, target, [(0, 0), (0, 1), (0, 2)])])
    assert reason in misfit_sentence(puzzle, (0, 0), digit)


def test_placed_digits_are_taken_out_of_what_a_tried_digit_needs():
    cage = Cage("+", 14, [(0, 1), (1, 0), (1, 1), (1, 2)])
    puzzle = Puzzle(7, cages=[cage], givens=rows(7, ".......", "..4....", ".3....."))
    assert (
        "would need 1+3 or 2+2 in r1c2 and r2c2, but column 2 has its 3. That fails: "
        "1+3 has no cell for its 3 and 2+2 would put two 2s in column 2."
    ) in misfit_sentence(puzzle, (1, 0), 6)


def test_a_clue_of_two_says_how_tall_its_first_tower_can_be_and_where_the_tallest_is():
    puzzle = Puzzle(6, left=[2, *[None] * 5], givens=rows(6, ".....5", ".6...."))
    assert (
        "r1c1 is at most 4 (as row 1 has its 5) and the 6 is no nearer than r1c3 "
        "(as column 2 has its 6), so "
    ) in told(puzzle, "clue-of-two")[0]


def test_a_count_first_says_what_a_distant_digit_does_to_its_line():
    puzzle = Puzzle(6, left=[3, *[None] * 5], givens=rows(6, "....56", "4....."))
    with Reasoner(puzzle, played=True) as reasoner:
        goal = Goal({(0, 1): frozenset([3])}, {})
        text = said(Counting.of(reasoner.position(), tuple(puzzle.rim_clues), goal).sentence())
    assert text.startswith("The 4 of row 1 is in r1c2, r1c3 or r1c4 (as column 1 has its 4). So")


def test_a_claim_says_that_the_only_copy_of_its_digit_is_in_the_line():
    cage = Cage("*", 8, [(0, 0), (1, 0), (1, 1), (2, 1)])
    marks = [[()] * 5] * 2 + [[(1, 3, 4, 5), *[()] * 4]] * 3
    (text,) = [t for t in told(Puzzle(5, cages=[cage], marks=marks), "claiming") if ", 2 fits" in t]
    assert "Its only 2 is in column 1" in text


def test_a_bound_names_its_cells_and_uses_no_digit_that_their_line_has():
    cage = Cage("+", 16, [(0, 0), (0, 1), (1, 0)])
    puzzle = Puzzle(7, cages=[cage], givens=rows(7, "..7....", "...7..."))
    assert (
        "at most 12 (6 in r1c2; 6 in r2c1). So r1c1 is at least 4."
        in told(puzzle, "cage-bounds")[0]
    )


def test_a_list_of_combinations_does_not_grow_back():
    recalls = 0
    for puzzle in skycage.generate("calcudoku", 6, "hard", 4, seed=1):
        lists = {}
        for played in checked_explanation(puzzle):
            recalls += any(isinstance(fact, Listed) for fact in played.finding.facts)
            if listed := played.finding.listed:
                assert {*listed.combinations} <= {*lists.get(listed.clue, listed).combinations}
                lists[listed.clue] = listed
    assert recalls
