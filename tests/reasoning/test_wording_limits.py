"""Looking for a step's shortest wording stays quick on a large grid, and the step stays true."""

import pytest

from skycage import Cage, ExhaustedError, Puzzle
from skycage.reasoning.cage_layout import snag
from skycage.reasoning.citing import needed_facts
from skycage.reasoning.finding import Goal
from skycage.reasoning.justifying import Node
from skycage.reasoning.reasoner import Reasoner
from skycage.reasoning.techniques.rim_lines import Counting
from skycage.reasoning.trial_search import NO_LIMIT
from skycage.runtime.deadline import Deadline
from skycage.text.wording import said
from tests.reasoning.evidence import assert_sound
from tests.samples import TOWERS


def test_a_snag_is_not_sought_among_all_subsets_of_many_digits():
    """The 12 low digits have 11 cells. Naming them would take millions of tries."""
    low, high = frozenset(range(1, 13)), frozenset(range(13, 25))
    free = {(0, column): low if column < 11 else high for column in range(24)}
    assert said(snag(tuple(range(1, 25)), {}, free, Puzzle(25).houses)) == "does not fit"


def first_row(*cells, blank=None):
    """Givens or marks of a 25x25, with nothing in the other rows."""
    return [[*cells, *[blank] * (25 - len(cells))], *[[blank] * 25] * 24]


def proved_sentence(puzzle, technique):
    with Reasoner(puzzle, played=True) as reasoner:
        reasoner.finder.keep_only(frozenset([technique]))
        node = Node(reasoner.finder.simplest(NO_LIMIT), reasoner.position(), 0)
        (move,) = node.moves(node.removed)
        assert_sound(reasoner.position(), move.finding)
        return said(move.finding.sentence())


def test_a_product_is_not_tried_with_every_digit_in_many_cells():
    """The ten marked cells could hold anything, which would give millions of products."""
    pairs = [(digit, digit + 1) for digit in (3, 5, 7, 9, 11)]
    puzzle = Puzzle(
        25,
        cages=[Cage("*", 46, [(0, 1), (0, 2)])],
        marks=first_row((1, 23), (), (), *pairs, *pairs, blank=()),
        givens=first_row(*[None] * 13, *range(13, 23), 24, 25),
    )
    assert proved_sentence(puzzle, "line-product").endswith("So r1c1 cannot be 23.")


def test_a_clash_of_two_cages_is_not_sought_among_all_subsets_of_many_digits():
    """With 7 and 8, the long cage takes all 22 digits that the short one could put in row 1."""
    placed = [digit for digit in range(1, 26) if digit not in (1, 7, 8, 14)]
    cages = [
        Cage("+", sum(placed) + 15, [(0, column) for column in range(23)]),
        Cage("+", 28, [(0, 24), (1, 24)]),
    ]
    text = proved_sentence(Puzzle(25, cages=cages, givens=first_row(*placed)), "two-cages")
    assert text.endswith("one of which the 28+ cage needs, so r1c22 and r1c23 cannot be 7 or 8.")


def test_no_step_is_worded_after_the_deadline():
    with Reasoner(TOWERS, deadline=Deadline(0)) as reasoner:
        node = Node(reasoner.finder.simplest(NO_LIMIT), reasoner.position(), 0)
        with pytest.raises(ExhaustedError):
            node.moves(node.placed)


def test_the_search_for_the_fewest_facts_stops_at_the_deadline():
    puzzle = Puzzle(2, givens=[[1, None], [None, None]])
    with Reasoner(puzzle, deadline=Deadline(0)) as reasoner, pytest.raises(ExhaustedError):
        needed_facts(reasoner.position(), [(0, 1)], [frozenset([1, 2])], lambda left: left == [{2}])


def test_counting_towers_stops_at_the_deadline():
    puzzle = Puzzle(4, left=[3, None, None, None])
    with Reasoner(puzzle, deadline=Deadline(0)) as reasoner, pytest.raises(ExhaustedError):
        Counting.of(reasoner.position(), puzzle.rim_clues, Goal({(0, 0): frozenset([4])}, {}))
