"""Warnings that a job is slow because of how skycage was installed. A process gives each once."""

from functools import cache
from time import process_time

# Uncompiled work that takes less CPU time than this, in seconds, is not worth a warning.
NOTICEABLE_SECONDS = 2.0

UNCOMPILED = (
    "this is slow because skycage is not compiled; it is many times faster "
    "when installed with a C compiler, or from the wheel for your system"
)
NO_SAT_SOLVER = (
    "this puzzle is hard, and may take far longer without a SAT solver: pip install python-sat"
)


@cache
def warn_once(message: str) -> None:
    import logging  # slow to import, and seldom needed

    logging.getLogger("skycage").warning(message)


class UncompiledWork:
    """Adds up the CPU time of all the jobs of a process, leaving out the time between them."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self.start_job()

    def start_job(self) -> None:
        self.counted_to = process_time()

    def count_to_now(self) -> None:
        now = process_time()
        self.seconds += now - self.counted_to
        self.counted_to = now
        if self.seconds > NOTICEABLE_SECONDS:
            warn_once(UNCOMPILED)
