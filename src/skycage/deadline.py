"""A time limit that several searches can share."""

from time import monotonic

from skycage.errors import ExhaustedError, PuzzleError
from skycage.model.values import shown


class Deadline:
    def __init__(self, timeout: float | None = None) -> None:
        if timeout is not None and not (isinstance(timeout, int | float) and timeout >= 0):
            raise PuzzleError(f"a timeout is a number of seconds, not {shown(timeout)}")
        self.timeout = timeout
        self.end = None if timeout is None else monotonic() + timeout

    def check(self) -> None:
        """Being interpreted, a call to this is also where Ctrl-C and other threads get a turn."""
        if self.end is not None and monotonic() >= self.end:
            raise ExhaustedError(f"no answer within the time limit of {self.timeout:g} s")


NEVER = Deadline()
