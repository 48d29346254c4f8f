"""The font of PDF and PNG output. It covers Latin with its accents, Greek and Cyrillic."""

from importlib.util import find_spec
from pathlib import Path


def font_file(is_bold: bool) -> str:
    package = find_spec("font_source_sans_pro")
    assert package is not None
    assert package.origin is not None
    name = f"SourceSansPro-{'Semibold' if is_bold else 'Regular'}.ttf"
    return str(Path(package.origin).parent / "files" / name)
