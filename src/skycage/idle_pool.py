"""Idle workers, kept for their buffers and tables. Whoever borrows one has it to themselves."""

from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from skycage.model import Puzzle

MAX_IDLE = 12
MAX_CACHE_BYTES = 16 * 2**20


class Caching(Protocol):
    def cache_size(self) -> int: ...


Worker = TypeVar("Worker", bound=Caching)


class IdlePool(Generic[Worker]):
    """A worker serves all the puzzles with the same digits and houses.

    So it may be built from those alone, and must reset everything else for each puzzle.
    """

    def __init__(self, make: Callable[[Puzzle], Worker]) -> None:
        self.make = make
        # Only single operations touch this, and each is atomic, so threads need no lock.
        self.idle: dict[object, Worker] = {}

    def borrow(self, puzzle: Puzzle) -> Worker:
        idle = self.idle.pop((puzzle.digits, puzzle.diagonals, puzzle.boxes), None)
        return idle or self.make(puzzle)

    def give_back(self, worker: Worker, puzzle: Puzzle) -> None:
        """Not after an error, which may have left the worker in the middle of something."""
        if len(self.idle) >= MAX_IDLE:
            self.idle.clear()
        if worker.cache_size() < MAX_CACHE_BYTES:
            self.idle[puzzle.digits, puzzle.diagonals, puzzle.boxes] = worker
