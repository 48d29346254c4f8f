"""The worked example, as it stands beside the rules."""

from skycage.model import Puzzle
from skycage.model.examples import example_like
from skycage.render.layout.figure import Figure
from skycage.render.layout.pages import Pages
from skycage.render.scene import Scene
from skycage.text.messages import digit_range

CELL = 27


def example_figure(pages: Pages, puzzle: Puzzle) -> Figure:
    example = example_like(puzzle)
    scene = Scene(example, words=pages.words)
    # Its other rules stand beside it.
    scene.captions = [pages.words("note.digits", digits=digit_range(example.digits))]
    cell = CELL * (0.75 if example.rim_clues else 1)
    return Figure(pages, scene, label=pages.words("page.example"), largest_cell=cell)
