"""The solution that a new puzzle is built round."""

from random import Random

from skycage.analysis.solver_queries import some_solutions
from skycage.deadline import Deadline
from skycage.errors import ExhaustedError
from skycage.generator.jacobson_matthews import Walk
from skycage.model import Cell, Grid, Puzzle


def mixed_walk(rng: Random, size: int) -> Walk:
    walk = Walk(size, rng.getrandbits(32))
    walk.step(min(size**3, 4 * size**2) + rng.getrandbits(1))
    return walk


def grid_of(walk: Walk, blank: Puzzle) -> Grid:
    digits, size = [blank.digits[rank] for rank in walk.ranks()], blank.size
    return [digits[start : start + size] for start in range(0, size * size, size)]


def random_square(rng: Random, blank: Puzzle, deadline: Deadline) -> Grid:
    """Uniform among Latin squares; with diagonals or boxes, varied but not uniform."""
    if not (blank.diagonals or blank.boxes):
        return grid_of(mixed_walk(rng, blank.size), blank)
    size = blank.size
    limits: dict[Cell, int] = {(0, c): 1 << d for c, d in enumerate(rng.sample(range(size), size))}
    grids = some_solutions(blank, deadline, 1, limits=limits)
    if not grids:
        raise ExhaustedError(f"no {size}x{size} grid has these houses")
    for index in rng.sample(range(size, size * size), min(3 * size, size * size - size)):
        tried = {**limits, divmod(index, size): 1 << rng.randrange(size)}
        if found := some_solutions(blank, deadline, 1, limits=tried):
            limits, grids = tried, found
    return grids[0]
