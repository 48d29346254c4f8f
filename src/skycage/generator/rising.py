"""A run of puzzles that rises in size and difficulty, such as a month of dailies."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import TypeVar

from skycage.errors import ExhaustedError
from skycage.generator.bands import Band
from skycage.generator.recipe import Recipe
from skycage.generator.resuming import mismatch
from skycage.generator.series import Series
from skycage.generator.stream import Mapper, without_repeats
from skycage.model import Puzzle

Step = TypeVar("Step")


def rising_run(
    series: Series, count: int, mapper: Mapper, earlier: Iterable[Puzzle]
) -> Iterator[Puzzle]:
    """The run's puzzles after the `earlier` ones, which are made again and compared."""
    puzzles = _stages(series, count, mapper)
    for number, puzzle in enumerate(earlier, 1):
        again = next(puzzles, None)
        if again is None or again != puzzle or again.meta.keys() != puzzle.meta.keys():
            raise mismatch(number)
    yield from puzzles


def _stages(series: Series, count: int, mapper: Mapper) -> Iterator[Puzzle]:
    """A stage is the puzzles of one size and band. They come in the order of their scores."""
    seen: set[str] = set()
    for recipe, places in groupby(_recipes(series.recipes, count)):
        made = without_repeats(series._replace(recipes=(recipe,)), mapper, seen)
        stage: list[Puzzle] = []
        try:
            stage.extend(islice(made, sum(1 for _ in places)))
        except ExhaustedError:
            yield from sorted(stage, key=_score)
            raise
        yield from sorted(stage, key=_score)


def _recipes(recipes: Sequence[Recipe], count: int) -> Iterator[Recipe]:
    """The recipe for each place in the run."""
    blanks = list(dict.fromkeys(recipe.blank for recipe in recipes))
    bands: list[Band] = sorted({recipe.band for recipe in recipes})
    for blank, band in zip(_spread(blanks, count), _spread(bands, count), strict=True):
        yield recipes[0]._replace(blank=blank, band=band)


def _spread(steps: Sequence[Step], count: int) -> Iterator[Step]:
    """`count` of the steps in their order, evenly from the first to the last."""
    if count >= len(steps):
        return (steps[place * len(steps) // count] for place in range(count))
    return (steps[place * (len(steps) - 1) // max(1, count - 1)] for place in range(count))


def _score(puzzle: Puzzle) -> float:
    return float(puzzle.meta["score"])
