"""Fuzz every reader with atheris, starting from the examples in the docs and the tests.

python -m benchmarks.fuzz [libFuzzer's options, such as -max_total_time=600]
"""

import sys
import tempfile
from contextlib import suppress
from importlib import import_module
from io import BytesIO
from pathlib import Path
from pkgutil import walk_packages

import atheris

with atheris.instrument_imports(include=["skycage.formats", "skycage.model"]):
    import skycage
    from skycage.formats import records
    from skycage.formats.answers import player_grid
    from skycage.formats.games import penpa_link
    from skycage.formats.lines import MAX_TEXT, Line, Token, decoded
    from skycage.formats.registry import READABLE, WRITERS
    from tests.dialects import CALCUDOKU_DIALECTS, GRID_DIALECTS, RIM_DIALECTS
    from tests.samples import CALCUDOKU, NOTATIONS, ROOT, TOWERS, blocks

    # Readers are imported on first use, which would be too late to instrument them.
    for module in walk_packages(skycage.formats.__path__, "skycage.formats."):
        import_module(module.name)

# An input's first byte says what the rest is. Each kind has the bytes below its number.
PLAYER_GRID, PENPA_CONTENT, PENPA_BOMB, NAMED_NOTATION, DETECTED = 16, 32, 33, 64, 256
# One input may take this many seconds, and the process this many megabytes.
LIMITS = ["-timeout=20", "-rss_limit_mb=1024"]
ROUND_TRIPS = [name for name in WRITERS if name in READABLE]


def read(data):
    choice, content = data[0] if data else DETECTED - 1, data[1:]
    if choice < PLAYER_GRID:
        with suppress(skycage.SkycageError):
            player_grid.played(TOWERS, player_grid.read_text(decoded(BytesIO(content))))
    elif choice < PENPA_CONTENT:  # mutated deflate would hardly ever get past the inflater
        read_text(penpa_link.packed([content.decode(errors="replace")]).encode(), choice)
    elif choice < PENPA_BOMB:
        check_inflation_limit(content[:8].decode(errors="replace") or " ")
    else:
        notation = READABLE[choice % len(READABLE)] if choice < NAMED_NOTATION else None
        read_text(content, choice, notation)


def read_text(content, choice, notation=None):
    """Only our own errors may come, and what is read has to survive being written."""
    for record in records.split(decoded(BytesIO(content)), notation):
        for reading in records.readings(record):
            assert all(note.isprintable() for note in reading.notes)
            if isinstance(reading.outcome, skycage.ParseError):
                assert str(reading.outcome).replace("\n", "").isprintable()
                continue
            try:
                untitled = reading.outcome.replace(meta={})  # a title may read like a rule
                text = skycage.convert(untitled, ROUND_TRIPS[choice % len(ROUND_TRIPS)])
            except skycage.PuzzleError:
                continue
            assert skycage.parse(text) == reading.outcome, text


def check_inflation_limit(text):
    link = penpa_link.packed([text * (MAX_TEXT // len(text) + 1)])
    (reading,) = records.split([link])
    assert "more than 1 MB" in str(reading.outcome)


def seeds():
    texts = [text for text, _ in NOTATIONS] + blocks("docs/rules.md", "solved")
    texts += [skycage.convert(skycage.parse(text), "json") for text in texts[-3:]]
    texts += [path.read_text("utf-8") for path in (ROOT / "tests" / "notations").iterdir()]
    texts += [write(CALCUDOKU) for write in CALCUDOKU_DIALECTS.values()]
    texts += [write(TOWERS) for write in (*GRID_DIALECTS.values(), *RIM_DIALECTS.values())]
    for text in texts:
        yield bytes([DETECTED - 1]) + text.encode()
    for puzzle in (CALCUDOKU.replace(distinct=True), TOWERS):
        link = skycage.convert(puzzle, "penpa").removeprefix(penpa_link.ADDRESS)
        lines = penpa_link.unpacked(Token(link, Line(1, link), 1))
        yield bytes([PENPA_CONTENT - 1]) + "\n".join(lines).encode()
    yield bytes([PENPA_BOMB - 1])
    yield from (b"\x0034../..../..../....", b"\x003 4 12 .\n" * 4, b"\x00[[1,2,3,4]]")


def main():
    with tempfile.TemporaryDirectory() as folder:
        for number, seed in enumerate(seeds()):
            Path(folder, str(number)).write_bytes(seed)
        atheris.Setup([sys.argv[0], *LIMITS, *sys.argv[1:], folder], read)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
