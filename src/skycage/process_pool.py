"""Worker processes that can be ended at any moment, even in the middle of a search."""

import os
import pickle
import signal
from collections.abc import Callable
from concurrent.futures import Executor, Future
from multiprocessing import Pipe, Process, parent_process
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from skycage.errors import ExhaustedError, SkycageError

Outcome = TypeVar("Outcome")


class ProcessPool(Executor):
    """Use it in a `with` block. Leaving the block kills its workers, and no other process.

    The standard library's pools share one pipe among their workers, so a worker that is killed
    while it writes can block the others for ever. Here each worker has a pipe of its own, served
    by one thread, and a killed worker only closes that pipe.
    """

    def __init__(self, jobs: int) -> None:
        # A future with its pickled call, or None, which tells one thread to end.
        self._calls: SimpleQueue[tuple[Future[Any], bytes] | None] = SimpleQueue()
        self._workers: list[Process] = []
        self._threads: list[Thread] = []
        try:
            # All the processes start first, because forking is unsafe once there are threads.
            for pipe in [self._start_worker() for _ in range(jobs)]:
                thread = Thread(target=self._serve, args=(pipe,), daemon=True)
                thread.start()
                self._threads.append(thread)
        except (OSError, RuntimeError) as error:
            self.shutdown()
            raise SkycageError(f"cannot start {jobs} worker processes: {error}") from None

    def _start_worker(self) -> Connection:
        ours, theirs = Pipe()
        with theirs:
            worker = Process(target=_work, args=(theirs,), daemon=True)
            worker.start()
        self._workers.append(worker)
        return ours

    def submit(
        self, function: Callable[..., Outcome], /, *arguments: Any, **keywords: Any
    ) -> Future[Outcome]:
        future: Future[Outcome] = Future()
        self._calls.put((future, pickle.dumps((function, arguments, keywords))))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Kill the workers. Calls that have not finished fail."""
        for worker in self._workers:
            worker.kill()
            self._calls.put(None)
        if wait:
            for worker in self._workers:
                worker.join()
            for thread in self._threads:
                thread.join()
        self._workers, self._threads = [], []

    def _serve(self, pipe: Connection) -> None:
        """Pass calls to one worker, and its answers to their futures."""
        with pipe:
            for future, call in iter(self._calls.get, None):
                if not future.set_running_or_notify_cancel():
                    continue
                try:
                    pipe.send_bytes(call)
                    outcome, error = pipe.recv()
                except (EOFError, OSError):
                    error = ExhaustedError("a worker process was killed; is memory short?")
                except Exception as unreadable:
                    error = unreadable
                if error is None:
                    future.set_result(outcome)
                else:
                    future.set_exception(error)


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C for all
    Thread(target=_exit_with_parent, daemon=True).start()
    try:
        while True:
            pipe.send_bytes(_answer(pipe.recv_bytes()))
    except (EOFError, OSError):
        os._exit(1)  # the parent has gone


def _answer(call: bytes) -> bytes:
    try:
        function, arguments, keywords = pickle.loads(call)
        return pickle.dumps((function(*arguments, **keywords), None))
    except Exception as error:
        return pickle.dumps((None, error))


def _exit_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
