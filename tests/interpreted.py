"""Make an installed skycage run its Python sources even where they were compiled."""

import sys
from importlib.machinery import FileFinder, SourceFileLoader


def prefer_sources():
    source_finder = FileFinder.path_hook((SourceFileLoader, [".py"]))

    def hook(path):
        if "skycage" not in path.replace("\\", "/").split("/")[-2:]:
            raise ImportError(path)
        return source_finder(path)

    assert "skycage" not in sys.modules
    sys.path_hooks.insert(0, hook)
