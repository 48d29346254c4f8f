"""Searches that give up after a fixed amount of work, and so always at the same point."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from skycage.errors import ExhaustedError
from skycage.model import Grid, Puzzle
from skycage.runtime.deadline import NEVER, Deadline
from skycage.solver import STATUSES, Result
from skycage.solver.enumeration import Enumeration


class Budget:
    """Turns that several searches share. However many have gone, each may still have `least`.

    A turn is a fixed amount of work, which takes the compiled kernel about 5 ms.
    """

    def __init__(self, turns: int, least: int = 0, deadline: Deadline = NEVER) -> None:
        self.left, self.least, self.deadline = turns, least, deadline

    def solve(self, puzzle: Puzzle) -> Result:
        """Like `skycage.solve`. The status is "unknown" if the work runs out."""
        grids: list[Grid] = []
        try:
            grids.extend(islice(self._solutions(puzzle), 2))
        except ExhaustedError:
            return Result("unknown", *grids)
        return Result(STATUSES[len(grids)], *grids)

    def solutions(self, puzzle: Puzzle, most: int) -> list[Grid]:
        """Those that are found before the work runs out."""
        grids: list[Grid] = []
        with suppress(ExhaustedError):
            grids.extend(islice(self._solutions(puzzle), most))
        return grids

    def _solutions(self, puzzle: Puzzle) -> Iterator[Grid]:
        search = Enumeration(puzzle, self.deadline)
        search.turns_left = allowed = max(self.left, self.least)
        try:
            while grid := search.next():
                yield grid
        finally:
            self.left -= allowed - search.turns_left
            search.close()
