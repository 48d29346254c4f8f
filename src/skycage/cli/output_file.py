"""Writing a picture or a booklet, so that a failure leaves what was there before."""

import errno
import os
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from skycage.errors import SkycageError
from skycage.text.safe import printable


def is_device(name: str) -> bool:
    """Whether it is something like /dev/stdout, which has to be written to and not replaced."""
    return os.path.exists(name) and not os.path.isfile(name) and not os.path.isdir(name)


def check_writable(name: str) -> None:
    """Find out before the work whether `write_whole` would fail."""
    with _temporary_beside(name) as temporary:
        if os.path.isdir(name):
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        if os.path.exists(name) and not os.access(name, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        if not is_device(name):
            temporary.touch()


def check_is_no_input(name: str, inputs: Iterable[str]) -> None:
    """Refuse to replace a file that the command reads, by whatever path or link. `-` is stdin."""
    if not os.path.isfile(name):
        return
    for source in inputs:
        with suppress(OSError, ValueError):  # an id, a link or a language's code is no file
            if os.path.samestat(
                os.stat(name), os.stat(sys.stdin.fileno() if source == "-" else source)
            ):
                raise SkycageError(
                    f"{printable(name)} is also an input, and would be lost; give -o another name"
                )


def check_is_new(name: str) -> None:
    """Refuse to replace a file whose name the user did not type."""
    if os.path.lexists(name):
        raise SkycageError(
            f"{printable(name)} exists, and would be lost; remove it, or give -o another name"
        )


def write_whole(name: str, content: bytes) -> None:
    """Replace a file atomically, by renaming a temporary one. It keeps its permissions."""
    with _temporary_beside(name) as temporary:
        if is_device(name):
            Path(name).write_bytes(content)
            return
        with open(temporary, "xb") as file:
            if os.path.exists(name):
                shutil.copymode(name, temporary)
            file.write(content)
        temporary.replace(os.path.realpath(name))


@contextmanager
def _temporary_beside(name: str) -> Iterator[Path]:
    """A temporary name in the file's folder. A failure in the block is reported as the file's."""
    temporary = Path(os.path.realpath(name)).parent / f".skycage-{secrets.token_hex(4)}"
    try:
        yield temporary
    except OSError as error:
        raise SkycageError(f"cannot write {printable(name)}: {error.strerror}") from None
    finally:
        if os.path.lexists(temporary):
            temporary.unlink()
