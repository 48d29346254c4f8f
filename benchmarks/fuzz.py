"""Fuzz every reader with atheris, starting from the examples in the docs and the tests.

python -m benchmarks.fuzz [libFuzzer's options, such as -max_total_time=600] [folder]

With a folder, the inputs that reach new code are kept there, and a later run goes on from them.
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
    from skycage.formats.games import penpa_link, share_link
    from skycage.formats.lines import Line, Token
    from skycage.formats.registry import READABLE, WRITERS
    from skycage.text.decoding import decoded
    from tests.formats.dialects import CALCUDOKU_DIALECTS, GRID_DIALECTS, RIM_DIALECTS
    from tests.samples import CALCUDOKU, NOTATIONS, ROOT, TOWERS, blocks, written_as

    # Readers are imported on first use, which would be too late to instrument them.
    for module in walk_packages(skycage.formats.__path__, "skycage.formats."):
        import_module(module.name)

# An input's first byte says what the rest is. Each kind has the bytes below its number.
# The content of a compressed link is packed here, since mutated deflate would hardly ever inflate.
PLAYER_GRID, PENPA_CONTENT, SHARED_CONTENT, NAMED_NOTATION, DETECTED = 16, 32, 48, 80, 256
# One input may take this many seconds, and the process this many megabytes.
LIMITS = ["-timeout=20", "-rss_limit_mb=1024"]

KEEN_ID = skycage.convert(CALCUDOKU, "tatham").strip()
SENTENCES = "Monday\nNo digit repeats in a cage. Use the digits 0 through 3.\n"
LINKS = [
    f"sgtpuzzles:keen:{KEEN_ID.replace(':', '%3A')}",
    f"Stuck on [this](https://example.org/keen.html#{KEEN_ID}), help",
    "https://example.org/towers.html#4://3/2//3//2//4///3///,3a2m",
    "https://puzz.link/p?skyscrapers/v:/4/4/h3.g3g2g4h3i3-04t",
    "?pzprv3/skyscrapers/2/2/. 1 . ./. q2 1 ./. .[1,2] . ./. . . ./"
    'info:{"metadata":{"comment":"a"}}',
    skycage.convert(TOWERS, "penpa"),
    "https://example.org/" + share_link.packed(skycage.convert(TOWERS, "json")),
]
PLAYER_GRIDS = [
    "34../..../..../....",
    "3 4 12 .\n" * 4,
    "3,,,1\n,,,\n" * 2,
    '{"entries": [[1,2,3,4]], "marks": []}',
    "<think>1 2</think><answer>3421 1234 4312 2143</answer> or <answer>[[1,2,3,4]]</answer>",
    "So:\n  . . 3 2\nRow 1: 3 4 2 1 3\n4 1 2 3 4\n4 3 1 2\n2 1 4 3\n. 3 . 2\nColumns:\n"
    + "| 3 | 1 | 4 | 2 |\n" * 4,
]


def read(data):
    choice, content = data[0] if data else DETECTED - 1, data[1:]
    if choice < PLAYER_GRID:
        with suppress(skycage.SkycageError):
            player_grid.played(TOWERS, player_grid.read_text(decoded(BytesIO(content))))
    elif choice < PENPA_CONTENT:
        read_text(penpa_link.packed([content.decode(errors="replace")]).encode(), choice)
    elif choice < SHARED_CONTENT:
        read_text(share_link.packed(content.decode(errors="replace")).encode(), choice)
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
                text = skycage.convert(untitled, list(WRITERS)[choice % len(WRITERS)])
            except skycage.PuzzleError:
                continue
            assert skycage.parse(text) == reading.outcome, text


def penpa_contents():
    progress = 'zN:{"18":["1",2,"1"],"19":["23",2,"5"],"20":[[1,0,1],2,"7"]},z1:{"340":["2",2]}'
    for puzzle in (CALCUDOKU.replace(distinct=True), TOWERS):
        link = skycage.convert(puzzle, "penpa").removeprefix(penpa_link.ADDRESS)
        lines = penpa_link.unpacked(Token(link, Line(1, link), 1))
        yield "\n".join(lines)
        yield "\n".join([*lines[:4], f"{{{progress}}}", *lines[5:], *[""] * 10, '["tomtom"]'])


def seeds():
    """Texts of each kind of input."""
    variants = blocks("docs/rules.md", "solved") + written_as("solved")
    objects = [skycage.convert(skycage.parse(text), "json") for text in variants]
    texts = [text for text, _ in NOTATIONS] + variants + objects + LINKS
    texts += [path.read_text("utf-8") for path in (ROOT / "tests/formats/notations").iterdir()]
    texts += [write(CALCUDOKU) for write in CALCUDOKU_DIALECTS.values()]
    texts += [write(TOWERS) for write in (*GRID_DIALECTS.values(), *RIM_DIALECTS.values())]
    texts += [f"{SENTENCES}{KEEN_ID}\n{variants[0]}Solution:\n123\n231\n312\n"]
    return {
        PLAYER_GRID: PLAYER_GRIDS,
        PENPA_CONTENT: penpa_contents(),
        SHARED_CONTENT: objects,
        DETECTED: texts,
    }


def main():
    with tempfile.TemporaryDirectory() as folder:
        for kind, texts in seeds().items():
            for number, text in enumerate(texts):
                # The first byte also chooses the writer, so it varies within the kind.
                choice = kind - 1 - number % len(WRITERS)
                Path(folder, f"{kind}-{number}").write_bytes(bytes([choice]) + text.encode())
        atheris.Setup([sys.argv[0], *LIMITS, *sys.argv[1:], folder], read)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
