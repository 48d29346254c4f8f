"""Showing the warnings that the library logs as the command's own notes.

Most runs log nothing, and importing `logging` would make a quick `solve` noticeably slower. So the
handler is added only once something else has imported that module.
"""

import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

from skycage.cli.console import note
from skycage.formats.records import NoteFilter


def show_as_notes() -> None:
    if "logging" in sys.modules:
        _add_handler()
    else:
        sys.meta_path.insert(0, _LoggingFinder())


def _add_handler() -> None:
    import logging

    notes = NoteFilter()

    class NoteHandler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            for text in notes.unseen([record.getMessage()]):
                note(text)

    logging.getLogger("skycage").addHandler(NoteHandler())


class _LoggingFinder:
    """An import hook that finds `logging` in the usual place, but gives it our loader."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name) if name == "logging" else None
        if spec and spec.origin and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _LoggingLoader(name, spec.origin)
        return spec


class _LoggingLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _add_handler()
