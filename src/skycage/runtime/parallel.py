"""Work spread over an executor, in order and in bounded memory."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from itertools import islice
from time import perf_counter
from typing import TypeVar

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

# Items go to the workers in chunks that take about this long: enough to hide the cost of sending
# one, and little enough to share the work evenly.
CHUNK_SECONDS = 0.03
MAX_CHUNK = 256
# How many chunks are sent ahead, so that one slow chunk does not leave the other workers idle.
CHUNKS_PER_WORKER = 4


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def ordered_map(
    function: Callable[[Item], Outcome],
    items: Iterable[Item],
    executor: Executor,
    workers: int,
    condense: Callable[[Iterable[Outcome]], list[Outcome]] = list,
) -> Iterator[Outcome]:
    """Like `executor.map`, but it reads `items` only a little ahead, so they may be endless.

    A worker passes each chunk of outcomes through `condense`, to leave the parent less to do.
    """
    source = iter(items)
    pending: deque[Future[tuple[list[Outcome], float]]] = deque()
    chunk_size, most_pending = 1, CHUNKS_PER_WORKER * workers
    try:
        while True:
            while len(pending) < most_pending and (chunk := list(islice(source, chunk_size))):
                pending.append(executor.submit(_run_chunk, function, condense, chunk))
            if not pending:
                return
            outcomes, seconds_each = pending.popleft().result()
            fitting = int(CHUNK_SECONDS / max(seconds_each, 1e-6))
            chunk_size = max(1, min(fitting, 2 * chunk_size, MAX_CHUNK))
            yield from outcomes
    finally:
        for future in pending:
            future.cancel()


def _run_chunk(
    function: Callable[[Item], Outcome],
    condense: Callable[[Iterable[Outcome]], list[Outcome]],
    chunk: list[Item],
) -> tuple[list[Outcome], float]:
    """The chunk's condensed outcomes, and the seconds that an item took on average."""
    start = perf_counter()
    return condense(map(function, chunk)), (perf_counter() - start) / len(chunk)
