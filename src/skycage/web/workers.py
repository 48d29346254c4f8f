"""Running slow work beside the event loop, a few pieces at a time."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

from starlette.exceptions import HTTPException

from skycage.errors import ExhaustedError

Answer = TypeVar("Answer")

MAX_RUNNING = 8
MAX_WAITING = 64
# Work that watches the clock gets this long to hand in what it has.
GRACE_SECONDS = 2.0


class Workers:
    """The threads are daemons, unlike a ThreadPoolExecutor's, so that Ctrl-C waits for none."""

    def __init__(self) -> None:
        self.places = asyncio.Semaphore(MAX_RUNNING)
        self.waiting = 0

    async def run(self, work: Callable[[], Answer], seconds: float) -> Answer:
        """Waiting for a place counts towards the time."""
        try:
            async with asyncio.timeout(seconds + GRACE_SECONDS):
                await self._take_place()
                # A thread cannot be stopped, so it keeps its place even when nobody waits for it.
                return await asyncio.shield(self._start(work))
        except TimeoutError:
            raise ExhaustedError(f"no answer within the time limit of {seconds:g} s") from None

    async def _take_place(self) -> None:
        if self.waiting >= MAX_WAITING:
            raise HTTPException(503, "the server is busy; try again in a moment")
        self.waiting += 1
        try:
            await self.places.acquire()
        finally:
            self.waiting -= 1

    def _start(self, work: Callable[[], Answer]) -> asyncio.Future[Answer]:
        outcome: Future[Answer] = Future()

        def perform() -> None:
            try:
                outcome.set_result(work())
            except Exception as error:
                outcome.set_exception(error)

        running = asyncio.wrap_future(outcome)
        running.add_done_callback(lambda _: self.places.release())
        Thread(target=perform, daemon=True).start()
        return running
