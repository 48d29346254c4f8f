"""Running slow work beside the event loop, a few pieces at a time."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from threading import Event, Thread
from typing import TypeVar

from starlette.exceptions import HTTPException

from skycage.errors import out_of_time
from skycage.runtime.deadline import IS_CANCELLED

Answer = TypeVar("Answer")

MAX_RUNNING = 8
MAX_WAITING = 64
# Work that stops at its own time limit gets this much longer to return a partial answer.
GRACE_SECONDS = 2.0


class Workers:
    """Runs each piece of work in a thread of its own, once one of `MAX_RUNNING` slots is free.

    The threads are daemons, unlike a ThreadPoolExecutor's, so that Ctrl-C waits for none.
    """

    def __init__(self) -> None:
        self.slots = asyncio.Semaphore(MAX_RUNNING)
        self.waiting = 0

    async def run(self, work: Callable[[], Answer], seconds: float) -> Answer:
        """Waiting for a slot counts towards the time. Cancelling this cancels the work too."""
        cancelled = Event()
        try:
            async with asyncio.timeout(seconds + GRACE_SECONDS):
                await self._take_slot()
                # The thread keeps its slot until the work has noticed that it is cancelled, so
                # `running` must not be cancelled. `shield` would log its error, from Python 3.14.
                running = self._start(work, cancelled)
                await asyncio.wait([running])
                return running.result()
        except TimeoutError:
            raise out_of_time(seconds) from None
        finally:
            cancelled.set()

    async def _take_slot(self) -> None:
        if self.waiting >= MAX_WAITING:
            raise HTTPException(503, "the server is busy; try again in a moment")
        self.waiting += 1
        try:
            await self.slots.acquire()
        finally:
            self.waiting -= 1

    def _start(self, work: Callable[[], Answer], cancelled: Event) -> asyncio.Future[Answer]:
        outcome: Future[Answer] = Future()

        def perform() -> None:
            IS_CANCELLED.set(cancelled.is_set)
            try:
                outcome.set_result(work())
            except Exception as error:
                outcome.set_exception(error)

        running = asyncio.wrap_future(outcome)
        running.add_done_callback(self._free_slot)
        Thread(target=perform, daemon=True).start()
        return running

    def _free_slot(self, finished: asyncio.Future[Answer]) -> None:
        finished.exception()  # or asyncio would log the error of work that nobody waits for
        self.slots.release()
