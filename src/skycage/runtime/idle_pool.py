"""A pool of workers, such as solver engines, that are reused for their buffers and tables."""

from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from skycage.model import Puzzle

# Together these bound the memory that a pool holds. A pool with workers for too many grids is
# emptied, and a worker whose cache has grown too large is dropped.
MAX_GRIDS = 8
MAX_IDLE_PER_GRID = 3  # a hint has three reasoners open at once
MAX_CACHE_BYTES = 16 * 2**20


class Caching(Protocol):
    def cache_size(self) -> int: ...


Worker = TypeVar("Worker", bound=Caching)


class IdlePool(Generic[Worker]):
    """Keeps a few idle workers for each choice of digits and houses.

    A worker serves every puzzle that has those, so it must be built from them alone and must reset
    everything else for each puzzle. Whoever borrows a worker has sole use of it.
    """

    def __init__(self, make: Callable[[Puzzle], Worker]) -> None:
        self.make = make
        # Only single operations touch this, and each is atomic, so threads need no lock.
        self.idle: dict[object, list[Worker]] = {}

    def borrow(self, puzzle: Puzzle) -> Worker:
        """An idle worker that suits the puzzle, or else a new one."""
        try:
            return self.idle[puzzle.digits, puzzle.diagonals, puzzle.boxes].pop()
        except LookupError:
            return self.make(puzzle)

    def give_back(self, worker: Worker, puzzle: Puzzle) -> None:
        """Keep a worker for reuse. Do not call this after an error, which may have corrupted it."""
        if len(self.idle) > MAX_GRIDS:
            self.idle.clear()
        idle = self.idle.setdefault((puzzle.digits, puzzle.diagonals, puzzle.boxes), [])
        if len(idle) < MAX_IDLE_PER_GRID and worker.cache_size() < MAX_CACHE_BYTES:
            idle.append(worker)
