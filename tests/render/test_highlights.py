"""All that a step names is lit. The English is read here as a player would, to check that."""

import re

import pytest

import skycage
from skycage import Puzzle
from skycage.model.rim_clue import rim_cell
from skycage.render.highlights import highlights
from skycage.render.replay import step_scenes
from skycage.render.shapes import TINTS, Box, picture_of
from skycage.render.terminal import as_text
from tests.reasoning.technique_examples import EXAMPLES, first_use

SIDES = {"above": "top", "below": "bottom", "left of": "left", "right of": "right"}


def named_in(text, puzzle):
    """The cells, the cells of lines, and the places of clues that a text names in full."""
    text, size = text.lower(), puzzle.size
    clues = {cell for cage in puzzle.cages if cage.name + " " in text for cell in cage.cells}
    for side, line in re.findall(rf"the \d+ ({'|'.join(SIDES)}) \w+ (\d+)", text):
        clues.add(rim_cell(size, SIDES[side], int(line) - 1))
    alone = re.sub(r"(cage|\() ?at r\d+c\d+", "", text)
    cells = {(int(r) - 1, int(c) - 1) for r, c in re.findall(r"\br(\d+)c(\d+)", alone)}
    lines = set()
    for kind, one, several in re.findall(r"(row|column)(?: (\d+)|s ([\d, ]+(?:and|to) \d+))", text):
        numbers = [int(number) for number in re.findall(r"\d+", one or several)]
        for number in range(numbers[0], numbers[-1] + 1) if "to" in several else numbers:
            lines.update(puzzle.houses[number - 1 + size * (kind == "column")].cells)
    return cells, lines, clues


def assert_lit(puzzle, step, scene):
    cells, lines, clues = named_in(step.text, puzzle)
    lit = highlights(step.message)
    assert (cells - {*lit.cells}, lines - {*lit.houses}, clues - {*lit.clues}) == (set(),) * 3
    tinted = [s for s in picture_of(scene).shapes if isinstance(s, Box) and s.colour in TINTS]
    centres = {((box.y + box.height / 2) // 1, (box.x + box.width / 2) // 1) for box in tinted}
    assert centres == {*lit.cells, *lit.houses, *lit.clues}


@pytest.mark.parametrize("kind", ["calcudoku", "towers"])
@pytest.mark.parametrize("level", ["medium", "expert"])
def test_all_that_an_explanation_names_is_lit(kind, level):
    for puzzle in skycage.generate(kind, 5, level, count=3, seed=1):
        steps = skycage.explain(puzzle).steps
        for step, scene in zip(steps, step_scenes(puzzle, steps), strict=True):
            assert_lit(puzzle, step, scene)


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_technique_lights_what_it_names_and_some_clue_if_it_uses_one(name):
    puzzle = EXAMPLES[name]
    step, _, _ = first_use(puzzle, puzzle.meta["finds"])
    assert_lit(puzzle, step, next(step_scenes(puzzle, [step], played=True)))
    if re.search("cage|clue|on the rim|each end|to show|from the", step.text.lower()):
        assert highlights(step.message).clues


def test_an_x_wing_lights_its_corners():
    step, before, _ = first_use(EXAMPLES["x-wing"], "x-wing")
    (digit,) = {digit for _, _, digit in step.eliminations}
    corners = {*highlights(step.message).cells} - {gone[:2] for gone in step.eliminations}
    assert len(corners) == 4
    assert [len(set(axis)) for axis in zip(*corners, strict=True)] == [2, 2]
    assert all(digit in before[cell] for cell in corners)


def test_only_the_clues_that_are_meant_are_lit_in_a_terminal_too():
    puzzle = Puzzle(4, left=[None, 1, 3, None], top=[None, None, 1, None])
    step = skycage.explain(puzzle)[0]
    assert step.text.startswith("Each 1 on the rim")
    assert highlights(step.message).clues == [(-1, 2), (1, -1)]
    assert as_text(next(step_scenes(puzzle, [step]))).count("*1") == 2
