"""Fuzz every reader with atheris, starting from the examples in the docs.

python -m benchmarks.fuzz [libFuzzer's options, such as -max_total_time=300]
"""

import sys
import tempfile
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["skycage.formats", "skycage.model"]):
    import skycage
    from skycage.formats import player_grid, records
    from skycage.formats.lines import decoded
    from skycage.formats.registry import READABLE, WRITERS
    from tests.samples import NOTATIONS, TOWERS, blocks


def read(data):
    """The first byte chooses: the player's grid, a named notation, or mostly detection."""
    choice, pieces = data[0] if data else 255, decoded(BytesIO(data[1:]))
    if choice < 16:
        with suppress(skycage.SkycageError):
            player_grid.played(TOWERS, player_grid.read_lines(pieces))
        return
    for record in records.split(pieces, READABLE[choice % len(READABLE)] if choice < 64 else None):
        for reading in records.readings(record):
            if isinstance(reading.outcome, skycage.ParseError):
                assert str(reading.outcome).replace("\n", "").isprintable()
                continue
            try:
                text = skycage.convert(reading.outcome, list(WRITERS)[choice % len(WRITERS)])
            except skycage.PuzzleError:
                continue
            assert skycage.parse(text) == reading.outcome, text


def main():
    seeds = [b"\xff" + text.encode() for text, _ in NOTATIONS]
    seeds += [b"\xff" + text.encode() for text in blocks("docs/rules.md", "solved")]
    seeds += [
        b"\xff" + skycage.convert(skycage.parse(seed[1:]), "json").encode() for seed in seeds[-4:]
    ]
    seeds += [b"\x0034../..../..../....", b"\x003 4 12 .\n" * 4, b"\x00[[1,2,3,4]]"]
    with tempfile.TemporaryDirectory() as folder:
        for number, seed in enumerate(seeds):
            Path(folder, str(number)).write_bytes(seed)
        atheris.Setup([*sys.argv, folder], read)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
