"""Idle engines, kept for their buffers and tables. A search has its engine to itself."""

from skycage.model import Puzzle
from skycage.solver.engine import Engine

MAX_ENGINES = 12
MAX_CACHE_BYTES = 16 * 2**20

# Only single operations touch this, and each is atomic, so threads need no lock.
_idle: dict[object, Engine] = {}


def borrow(puzzle: Puzzle) -> Engine:
    return _idle.pop((puzzle.digits, puzzle.diagonals, puzzle.boxes), None) or Engine(puzzle)


def give_back(engine: Engine, puzzle: Puzzle) -> None:
    if len(_idle) >= MAX_ENGINES:
        clear()
    if engine.cache_size() < MAX_CACHE_BYTES:
        _idle[puzzle.digits, puzzle.diagonals, puzzle.boxes] = engine


def clear() -> None:
    _idle.clear()
