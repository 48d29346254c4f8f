"""Worker processes that can be ended at any moment, even in the middle of a search.

The standard library's executor cannot end a busy worker, and needs a guard in the user's script.
"""

import logging
import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent import futures
from concurrent.futures import Executor, Future
from contextlib import contextmanager, nullcontext, suppress
from importlib.machinery import ModuleSpec
from multiprocessing import Pipe, Process, connection, get_start_method, parent_process
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, TypeVar

from skycage.errors import ExhaustedError, SkycageError

Outcome = TypeVar("Outcome")
# One end of a pipe. Its class differs between systems.
Connection = Any

WAKE_SECONDS = 0.2
_STARTING = Lock()


class ProcessPool(Executor):
    """Use it in a `with` block. Leaving the block kills its workers, and no other process.

    The standard library's pools share one pipe among their workers, so a worker that is killed
    while it writes can block the others for ever. Here each worker has a pipe of its own, served
    by one thread, and a killed worker only closes that pipe. Nothing waits for all the workers at
    once, so Windows's limit of 61 does not apply.

    Workers do not run the main script, so nothing that is sent to them may be defined in it. What
    they log is logged here instead, each message once.
    """

    def __init__(self, jobs: int) -> None:
        # A future with its pickled call, or None, which tells one thread to end.
        self._calls: SimpleQueue[tuple[Future[Any], bytes] | None] = SimpleQueue()
        self._workers: list[Process] = []
        self._threads: list[Thread] = []
        self._logged: set[str] = set()
        self._logging = Lock()
        try:
            # All the processes start first, because forking is unsafe once there are threads.
            with nullcontext() if get_start_method() == "fork" else _main_script_hidden():
                pipes = [self._start_worker() for _ in range(jobs)]
            for worker, pipe in zip(self._workers, pipes, strict=True):
                _await_greeting(worker, pipe)
                thread = Thread(target=self._serve, args=(pipe,), daemon=True)
                thread.start()
                self._threads.append(thread)
        except BaseException as error:
            self.shutdown()
            # A worker of another pool is refused children of its own with an AssertionError.
            if isinstance(error, OSError | RuntimeError | AssertionError):
                raise SkycageError(f"cannot start {jobs} worker processes: {error}") from None
            raise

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
        future: Future[Outcome] = _InterruptibleFuture()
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
                    while isinstance(message := pipe.recv(), str):
                        self._log_once(message)
                    outcome, error = message
                except (EOFError, OSError):
                    error = ExhaustedError("a worker process was killed; is memory short?")
                except Exception as unreadable:
                    error = unreadable
                if error is None:
                    future.set_result(outcome)
                else:
                    future.set_exception(error)

    def _log_once(self, message: str) -> None:
        with self._logging:
            if message not in self._logged:
                self._logged.add(message)
                logging.getLogger("skycage").warning("%s", message)


class _InterruptibleFuture(Future[Outcome]):
    """On Windows, Ctrl-C takes effect only between waits, so this waits a little at a time."""

    def result(self, timeout: float | None = None) -> Outcome:
        while timeout is None and not self.done():
            futures.wait([self], WAKE_SECONDS)
        return super().result(timeout)


@contextmanager
def _main_script_hidden() -> Iterator[None]:
    """Keep new processes from running the main script, so that it needs no `__main__` guard.

    Unless it is forked, a new process first runs its parent's main module again. The exception is
    a module that is itself named `__main__`, as a package's is. So for a moment ours has that name.
    """
    main = sys.modules["__main__"]
    with _STARTING:
        spec, main.__spec__ = getattr(main, "__spec__", None), ModuleSpec("__main__", None)
        try:
            yield
        finally:
            main.__spec__ = spec


def _await_greeting(worker: Process, pipe: Connection) -> None:
    # On Windows the pipe stays open if the worker dies before it has taken its end.
    if pipe in connection.wait([pipe, worker.sentinel]):
        with suppress(EOFError):
            pipe.recv()
            return
    raise RuntimeError("one of them ended as it started")


class _ToParent(logging.Handler):
    def __init__(self, pipe: Connection) -> None:
        super().__init__(logging.WARNING)
        self.pipe = pipe

    def emit(self, record: logging.LogRecord) -> None:
        self.pipe.send(record.getMessage())


def _work(pipe: Connection) -> None:
    """Send a greeting, and then for each call any warnings and a pair of its outcome and error."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C for all
    Thread(target=_exit_with_parent, daemon=True).start()
    logger = logging.getLogger("skycage")
    logger.handlers, logger.propagate = [_ToParent(pipe)], False
    try:
        pipe.send("ready")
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
