"""The file that `generate -o` writes. Its puzzles are only added to, by one run at a time."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import FileIO

from skycage.errors import ParseError, SkycageError
from skycage.formats import parse
from skycage.formats.registry import JSON
from skycage.model import Puzzle
from skycage.text.safe import printable

# No generated line is this long, so a file without line ends is not read whole.
MAX_LINE = 2**24


class DataSet:
    """An output file, which an earlier run may have begun.

    That run left `count` whole lines and, if it stopped in the middle of one, `cut_line`. The first
    write completes that line, and is refused if it does not start with it.
    """

    def __init__(self, name: str, file: FileIO) -> None:
        self.name = name
        self.file = file
        self.is_file = os.path.isfile(name)  # and not a device or a pipe
        self.count = 0
        self.cut_line = b""
        self.seed: int | None = None

    def scan(self) -> None:
        """Find `count`, `cut_line` and the `seed` of an earlier run."""
        for line in self._lines():
            if self.cut_line:
                raise self._mismatch()
            if not self.count and (found := re.search(rb'"id": ?"\w+-\d+-(-?\d{1,1000})-', line)):
                self.seed = int(found[1])
            if line.endswith(b"\n"):
                self.count += 1
            else:
                self.cut_line = line

    def puzzles(self) -> Iterator[Puzzle]:
        """The puzzles on the earlier run's whole lines."""
        for number, line in enumerate(self._lines(), 1):
            if number <= self.count:
                try:
                    yield parse(line, notation=JSON)
                except ParseError:
                    raise self._mismatch() from None

    def write(self, text: str) -> None:
        """Add all of a text, or none of it if the disk is full."""
        content = text.encode()
        if not content.startswith(self.cut_line):
            raise self._mismatch()
        rest, self.cut_line = content[len(self.cut_line) :], b""
        length = self.file.seek(0, os.SEEK_END) if self.is_file else 0
        try:
            while rest:
                rest = rest[self.file.write(rest) :]
        except OSError:
            if self.is_file:
                self.file.truncate(length)
            raise

    def _lines(self) -> Iterator[bytes]:
        if self.is_file:
            with open(self.name, "rb") as reader:
                yield from filter(bytes.strip, iter(lambda: reader.readline(MAX_LINE), b""))

    def _mismatch(self) -> SkycageError:
        return SkycageError(
            f"{printable(self.name)} holds something that this command would not have written, "
            "so it is left as it is; use the same options as before, or another file"
        )


@contextmanager
def opened_data_set(name: str, resume: bool) -> Iterator[DataSet]:
    with open(name, "ab", buffering=0) as file:
        data_set = DataSet(name, file)
        if data_set.is_file:
            _lock(file, name)
            if not resume and os.path.getsize(name):
                raise SkycageError(f"{printable(name)} exists; remove it, or go on with --resume")
            data_set.scan()
        yield data_set


def _lock(file: FileIO, name: str) -> None:
    """Keep other runs out. The system releases the lock when the file closes, even in a crash."""
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(2**40)  # a locked byte cannot be read, so take one beyond the end
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        raise SkycageError(f"another run is writing {printable(name)}; let it end first") from None
    except OSError:
        pass  # some network file systems have no locks
