"""Writing the site into a folder that may hold an earlier build, and other files besides."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from static_site.tools import BuildError

# The list of the files that the last build wrote. No others are ever replaced or deleted.
RECORD = "skycage-files.txt"


def _recorded(folder: Path) -> set[str]:
    if not (folder / RECORD).exists():
        return set()
    names = (folder / RECORD).read_text(encoding="utf-8").splitlines()
    return {name for name in names if folder.resolve() in (folder / name).resolve().parents}


def _record(folder: Path, names: Iterable[str]) -> None:
    (folder / RECORD).write_text("".join(f"{name}\n" for name in sorted(names)), encoding="utf-8")


def require_room(folder: Path, names: Iterable[str]) -> None:
    """Raise a BuildError if writing these files would replace one that no build wrote."""
    if folder.exists() and not folder.is_dir():
        raise BuildError(f"{folder} is not a folder")
    for name in sorted(set(names) - _recorded(folder)):
        if (folder / name).exists():
            raise BuildError(f"{folder / name} is not from a build; move it, or use another folder")


def write(folder: Path, files: dict[str, bytes]) -> None:
    require_room(folder, files)
    earlier = _recorded(folder)
    folder.mkdir(parents=True, exist_ok=True)
    _record(folder, earlier | set(files))  # first, so that an interrupted build can be run again
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for name in earlier - set(files):
        (folder / name).unlink(missing_ok=True)
        for parent in Path(name).parents[:-1]:
            with suppress(OSError):  # it is not empty
                (folder / parent).rmdir()
    _record(folder, files)
