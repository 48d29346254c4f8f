"""When work has to stop: at a time limit, or when whoever asked for it has gone."""

from collections.abc import Callable
from contextvars import ContextVar
from math import inf
from time import monotonic

from skycage.errors import ExhaustedError, PuzzleError, out_of_time
from skycage.kernel import COMPILED
from skycage.model.values import as_float
from skycage.runtime.slow_notices import UncompiledWork
from skycage.text.safe import short_repr

# The server sets this for each request, so that every deadline inside the work notices.
IS_CANCELLED: ContextVar[Callable[[], bool]] = ContextVar("is_cancelled", default=lambda: False)
# Every long job checks a deadline often, so this is where slow work can be noticed.
_UNCOMPILED_WORK = UncompiledWork()


class Deadline:
    """A time limit that several searches can share. `timeout` is in seconds, or None."""

    def __init__(self, timeout: float | None = None) -> None:
        seconds = inf if timeout is None else as_float(timeout)
        if seconds is None or not seconds >= 0:
            raise PuzzleError(f"a timeout is a number of seconds, not {short_repr(timeout)}")
        self.timeout = seconds
        self.end = monotonic() + seconds
        if not COMPILED:
            _UNCOMPILED_WORK.start_job()

    def seconds_left(self) -> float:
        return max(self.end - monotonic(), 0)

    def check(self) -> None:
        """Raise an ExhaustedError if the work has to stop.

        This is not compiled, so a call to it also gives Ctrl-C and other threads their turn.
        """
        if not COMPILED:
            _UNCOMPILED_WORK.count_to_now()
        if monotonic() >= self.end:
            raise out_of_time(self.timeout)
        if IS_CANCELLED.get()():
            raise ExhaustedError("the work was cancelled")

    def what_ran_out(self) -> str:
        """For a message about work that stopped early, which can have only these two causes."""
        return "memory" if self.seconds_left() else "time"


NEVER = Deadline()
