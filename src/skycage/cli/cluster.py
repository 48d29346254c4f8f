"""A Dask cluster as an executor, for `generate --scheduler`."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from time import monotonic
from typing import Any

from skycage.cli.console import note
from skycage.errors import ExhaustedError, SkycageError
from skycage.text.safe import printable

POLL_SECONDS = 2
# How long a cluster may be without workers. One that scales on demand needs time to start them.
WORKERLESS_SECONDS = 300


@contextmanager
def cluster_at(address: str) -> Iterator[tuple[Executor, int]]:
    """The cluster's executor, and its number of workers."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise SkycageError(
            "--scheduler needs Dask; install skycage with its extra [dask]"
        ) from None
    for name in ("distributed", "tornado"):  # they log a traceback for every lost connection
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        _check_address(address)
        client = Client(address, timeout=10, set_as_default=False)
    except Exception as error:  # each protocol has errors of its own
        cause = printable(str(error))
        raise SkycageError(
            f"cannot reach the scheduler {printable(address)}: {cause}; "
            "an address looks like tcp://HOST:8786"
        ) from None
    with client:
        try:
            yield _WatchedExecutor(client), max(2, sum(client.nthreads().values()))
        except (KilledWorker, CancelledError):
            raise SkycageError("the cluster failed; a run with -o goes on with --resume") from None


def _check_address(address: str) -> None:
    """A client with an unusable address hangs when it is closed, so this is checked first."""
    from distributed import Security
    from distributed.comm import get_address_host_port, parse_address

    protocol, _ = parse_address(address)
    get_address_host_port(address)
    if protocol in ("tls", "wss") and not Security().get_connection_args("client")["ssl_context"]:
        raise ValueError("Dask's configuration has no certificates")


class _WatchedExecutor(Executor):
    """Dask would wait for a worker for ever. This tells the user, and gives up in the end."""

    def __init__(self, client: Any) -> None:
        self.client = client
        self.executor = client.get_executor(pure=False)
        self.workerless_since: float | None = None

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
        return _WatchedFuture(self.executor.submit(function, *arguments, **keywords), self)

    def check_workers(self) -> None:
        try:
            has_workers = bool(self.client.nthreads())
        except Exception:
            raise CancelledError from None  # the scheduler has gone
        if has_workers:
            self.workerless_since = None
        elif self.workerless_since is None:
            self.workerless_since = monotonic()
            note(f"the cluster has no workers; waiting up to {WORKERLESS_SECONDS} s for one")
        elif monotonic() - self.workerless_since > WORKERLESS_SECONDS:
            raise ExhaustedError("the cluster has no workers; start some with dask worker")


class _WatchedFuture:
    """A future that checks the cluster's workers while it waits for its result."""

    def __init__(self, future: Any, executor: _WatchedExecutor) -> None:
        self.future = future
        self.executor = executor
        self.cancel = future.cancel

    def result(self) -> Any:
        while True:
            try:
                return self.future.result(POLL_SECONDS)
            except TimeoutError:
                self.executor.check_workers()
