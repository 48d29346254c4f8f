"""Give the picture reader damaged files, and valid files with odd contents.

    python -m benchmarks.fuzz_pictures --seconds 600

Only a `SkycageError` may come of a file, and nothing may be written to standard error. A clear
drawing has to give its puzzle, however it is stored. Each case is made from its number alone, so
`--first N --seconds 0` repeats case N. This needs the `test` extra.
"""

import argparse
import logging
import os
import sys
import time
import traceback
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

import numpy as np
import pypdf
from PIL import ExifTags, Image, ImageDraw, ImageFilter, ImageOps

import skycage
from tests.pictures.drawing import drawn, made, on_page, photographed, saved, write

# Each file type, with the modes that it stores and some ways to save it.
ENCODINGS = {
    "PNG": ("1 L LA P RGB RGBA I;16", [{}, {"save_all": True}]),
    "JPEG": ("L RGB CMYK", [{}, {"progressive": True}]),
    "WEBP": ("RGB RGBA", [{"method": 0}, {"lossless": True}, {"save_all": True}]),
    "AVIF": ("L RGB RGBA", [{"speed": 10}]),  # Pillow can crash in writing an animated one
    "GIF": ("L P", [{}, {"save_all": True}]),
    "BMP": ("1 L P RGB RGBA", [{}]),
    "TIFF": (
        "1 L LA P RGB RGBA CMYK LAB I;16 I;16B I F",
        [{}, {"save_all": True}, *({"compression": c} for c in ("tiff_lzw", "packbits"))],
    ),
}
WITH_EXIF = ("PNG", "JPEG", "WEBP", "AVIF", "TIFF")
# What a camera does to the pixels, for each value of the tag that tells how to undo it.
TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}
SIDES = (1, 2, 3, 31, 32, 33, 50, 100, 300, 700, 1101, 2601)  # round the reader's thresholds


class Case(NamedTuple):
    """`puzzle` is set if the file has to give it."""

    data: bytes
    puzzle: skycage.Puzzle | None = None


def any_puzzle(random: Random) -> skycage.Puzzle:
    return made(random.choice(["calcudoku", "towers"]), random.randint(3, 6), random.randint(1, 3))


drawing = cache(drawn)


def in_mode(image: Image.Image, mode: str, random: Random) -> Image.Image:
    shades = image.convert("L")
    if mode in ("I;16", "I;16B", "I", "F"):
        white = random.choice([1, 255] if mode == "F" else [4095, 65535])
        number_type = {"I;16": "<u2", "I;16B": ">u2", "I": "i4", "F": "f4"}[mode]
        return Image.fromarray((np.asarray(shades) / 255 * white).astype(number_type))
    if mode == "1":  # a threshold in the middle would erase the grey lines between cells
        return shades.point(lambda shade: 255 * (shade > 200), "1")
    return image.convert(mode, dither=Image.Dither.NONE)


def encoded(image: Image.Image, random: Random) -> bytes:
    """The picture in any file type and mode, perhaps turned, or as an animation's first frame."""
    file_type = random.choice(list(ENCODINGS))
    modes, ways = ENCODINGS[file_type]
    options, mode = dict(random.choice(ways)), random.choice(modes.split())
    if file_type in WITH_EXIF and random.random() < 0.4:
        tags = Image.Exif()
        tags[ExifTags.Base.Orientation] = turn = random.choice(list(TURNS))
        tags[ExifTags.Base.Make], tags[ExifTags.Base.XResolution] = "Camera", 72.0
        image, options["exif"] = image.transpose(TURNS[turn]), tags
    stored = in_mode(image, mode, random)
    if mode.endswith("A") and file_type != "BMP":  # black everywhere, with the drawing in alpha
        stored = Image.new(mode, image.size)
        stored.putalpha(ImageOps.invert(image.convert("L")))
    if options.get("save_all"):
        options["append_images"] = [stored.rotate(180)]
    return saved(stored, file_type, **options)


def damaged(data: bytes, random: Random) -> bytes:
    """Most changes are near the ends, where files keep their headers and tables."""
    changed = bytearray(data)
    for _ in range(random.choice([1, 1, 2, 4, 20])):
        reach = min(len(changed), random.choice([60, 300, 300, len(data)]))
        place = random.randrange(reach + 1)
        place = len(changed) - place if random.random() < 0.25 else place
        length = random.choice([1, 1, 1, 2, 4, 40])
        patch = random.choice([random.randbytes(length), b"\0" * length, b"\xff" * length, b"9"])
        removed = random.choices([len(patch), 0, 50, len(data)], [20, 1, 1, 1])[0]
        changed[place : place + removed] = patch
    return bytes(changed)


def odd_encoding(random: Random) -> Case:
    puzzle = any_puzzle(random)
    return Case(encoded(drawing(puzzle, 600), random), puzzle)


def damaged_picture(random: Random) -> Case:
    """The picture is small, so that the time goes into decoding."""
    image = drawing(any_puzzle(random), random.choice([24] * 9 + [240]))
    return Case(damaged(encoded(image, random), random))


def damaged_pdf(random: Random) -> Case:
    return Case(damaged(skycage.draw(any_puzzle(random), "pdf"), random))


def pattern(random: Random) -> Case:
    """Blank paper, noise, stripes, checks or a dense grid, in a picture of any shape."""
    y, x = np.ogrid[: random.choice(SIDES), : random.choice(SIDES)]
    pitch, noise = random.choice([2, 3, 7, 12, 20, 45, 110]), random.randbytes(x.size * y.size)
    patterns = [
        lambda: 0 * (x + y) + random.random(),
        lambda: np.frombuffer(noise, np.uint8).reshape(y.size, x.size) / 255,
        lambda: (x + random.choice([0, 0.1, 1]) * y) // pitch % 2,
        lambda: (x // pitch + y // pitch) % 2,
        lambda: np.minimum(x % pitch, y % pitch) >= random.choice([1, 2, pitch // 4]),
        lambda: np.hypot(x - x.mean(), y - y.mean()) // pitch % 2,
    ]
    image = Image.fromarray((255 * random.choice(patterns)()).astype(np.uint8))
    return Case(encoded(image.convert("RGB"), random))


def nonsense_grid(random: Random) -> Case:
    """A grid with random walls, and random numbers and signs in and round it."""
    size, cell = random.randint(2, 17), random.choice([24, 40, 60])
    image = Image.new("RGB", ((size + 4) * cell,) * 2, "white")
    pen, largest = ImageDraw.Draw(image), random.choice([1, size, size, 99, 10**9])
    walls, clues, digits, rim = (random.choice([0, 0.1, 0.5, 1]) for _ in range(4))
    for row, column in np.ndindex(size + 2, size + 2):
        x, y = (column + 1) * cell, (row + 1) * cell
        is_inside = 0 < row <= size and 0 < column <= size
        if is_inside:
            pen.rectangle((x, y, x + cell, y + cell), outline="black")
            for end in ((x + cell, y), (x, y + cell)):
                pen.line([(x, y), end], "black", 4 if random.random() < walls else 1)
            if random.random() < clues:
                clue = f"{random.randint(0, largest)}{random.choice(['', *'+-x/?'])}"
                write(image, (x + 0.3 * cell, y + 0.2 * cell), clue, cell // 4)
        if random.random() < (digits if is_inside else rim):
            write(image, (x + cell / 2, y + cell / 2), str(random.randint(0, largest)), cell // 2)
    return Case(saved(image))


def warped_drawing(random: Random) -> Case:
    def cropped(image: Image.Image) -> Image.Image:
        left, top, right, bottom = (random.uniform(-0.1, 0.4) * side for side in 2 * image.size)
        return image.crop((left, top, image.width - right, image.height - bottom))

    def skewed(image: Image.Image) -> Image.Image:
        corners = np.array([(0, 0), (0, 1), (1, 1), (1, 0)]) * image.size
        moved = [at + random.gauss(0, 0.2 * min(image.size)) for at in corners.flat]
        return image.transform(image.size, Image.QUAD, moved, Image.BILINEAR)

    changes = [
        cropped,
        skewed,
        ImageOps.invert,
        ImageOps.mirror,
        lambda image: image.resize([random.randint(20, 1200) for _ in range(2)]),
        lambda image: image.rotate(random.uniform(0, 360), Image.BILINEAR, random.random() < 0.5),
        lambda image: image.filter(ImageFilter.GaussianBlur(random.uniform(0, 5))),
        lambda image: photographed(image, random.randint(-45, 45)),
        lambda image: on_page(*[image] * 3, columns=2, gap=random.choice([0, 10, 60])),
    ]
    image = drawing(any_puzzle(random), random.choice([150, 300, 500]))
    for change in random.sample(changes, random.randint(1, 3)):
        image = change(image)
    return Case(saved(image, "JPEG", quality=random.randint(5, 95)))


def odd_pdf(random: Random) -> Case:
    """Up to two pages of any size and rotation, perhaps with a password."""
    writer, file = pypdf.PdfWriter(), BytesIO()
    for _ in range(random.choice([0, 1, 1, 1, 2])):
        [page] = pypdf.PdfReader(BytesIO(skycage.draw(any_puzzle(random), "pdf"))).pages
        page = writer.add_page(page).rotate(90 * random.randrange(4))
        box = random.choice([page.mediabox, page.cropbox])
        box.upper_right = [random.choice([0, -300, 1e-6, 1, 400, 842, 14400, 1e30]) for _ in "xy"]
    if random.random() < 0.3:
        writer.encrypt(random.choice(["", "secret"]), "owner", algorithm="RC4-128")
    writer.write(file)
    return Case(file.getvalue())


# The slow kinds are rarer.
KINDS = {
    damaged_picture: 70,
    damaged_pdf: 4,
    odd_encoding: 6,
    pattern: 7,
    nonsense_grid: 3,
    warped_drawing: 7,
    odd_pdf: 3,
}


@contextmanager
def silence_required() -> Iterator[None]:
    """Fail if anything is written to standard error, even by a library in C."""
    with TemporaryFile() as caught:
        original = os.dup(2)
        os.dup2(caught.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(original, 2)
            os.close(original)
        caught.seek(0)
        assert not (said := caught.read()), f"on standard error: {said[:300]!r}"


def outcome_of(case: Case, file: Path | None) -> str:
    """The case goes through `load` if there is a `file` to put it in, or else `read_picture`."""
    with silence_required():
        try:
            if file:
                file.write_bytes(case.data)
                puzzles = [skycage.load(file)]
            else:
                puzzles = [reading.puzzle for reading in skycage.read_picture(case.data)]
        except skycage.SkycageError as error:
            if case.puzzle is not None:
                raise AssertionError(f"a clear picture was refused: {error}") from None
            return "refused"
    assert case.puzzle is None or puzzles == [case.puzzle], "a clear picture was misread"
    return "read"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time")
    parser.add_argument("--first", type=int, default=0, help="the number of the first case")
    options = parser.parse_args()
    logging.getLogger("skycage").addHandler(logging.NullHandler())  # `load` logs its doubts
    warnings.simplefilter("always")
    counts = Counter[tuple[str, str]]()
    with TemporaryDirectory() as folder:
        for number in count(options.first):
            random = Random(number)
            [kind] = random.choices(list(KINDS), list(KINDS.values()))
            case = kind(random)
            try:
                outcome = outcome_of(case, Path(folder, "case") if number % 2 else None)
            except Exception:
                outcome = "failed"
                print(f"case {number}, {kind.__name__}: {traceback.format_exc(-2)}", flush=True)
            counts[kind.__name__, outcome] += 1
            if time.process_time() > options.seconds:
                break
    print("| Kind | Read | Refused | Failed |\n|---|---|---|---|")
    for name in (kind.__name__ for kind in KINDS):
        row = (str(counts[name, outcome]) for outcome in ("read", "refused", "failed"))
        print(f"| {name} | {' | '.join(row)} |")
    sys.exit(any(outcome == "failed" for _, outcome in counts))


if __name__ == "__main__":
    main()
