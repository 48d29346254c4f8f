"""A progress bar on a terminal's standard error, once the work has taken a noticeable time."""

import sys
from collections.abc import Callable
from time import monotonic
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from tqdm import tqdm

DELAY_SECONDS = 0.5

_bars_shown: list["tqdm[NoReturn]"] = []


def clear() -> None:
    """Make room for a message or an answer. The bar comes back with its next update."""
    for bar in _bars_shown:
        bar.clear()


class Progress:
    """`total` is called only if the bar appears, since it may have to read a whole file."""

    def __init__(self, total: Callable[[], int | None], unit: str, wanted: bool = True) -> None:
        self.total = total
        self.unit = unit
        self.start = monotonic() + DELAY_SECONDS if wanted and sys.stderr.isatty() else None
        self.bar: tqdm[NoReturn] | None = None

    def reach(self, position: int) -> None:
        if self.bar is not None:
            self.bar.update(position - self.bar.n)
        elif self.start and monotonic() > self.start and not _bars_shown:
            from tqdm import tqdm

            self.bar = tqdm(total=self.total(), initial=position, unit=f" {self.unit}", leave=False)
            _bars_shown.append(self.bar)

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()
            self.bar = self.start = None
            _bars_shown.clear()
