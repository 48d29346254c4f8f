"""Make an installed skycage run its Python sources even where they were compiled."""

import sys
from importlib.machinery import FileFinder, SourceFileLoader
from importlib.util import find_spec
from pathlib import Path


def prefer_sources():
    source_finder = FileFinder.path_hook((SourceFileLoader, [".py"]))

    package = find_spec("skycage").submodule_search_locations[0]

    def hook(path):
        if not Path(path).is_relative_to(package):
            raise ImportError(path)
        return source_finder(path)

    assert "skycage" not in sys.modules
    sys.path_hooks.insert(0, hook)
