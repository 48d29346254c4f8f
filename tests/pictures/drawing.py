"""Pictures of puzzles, drawn and spoilt here. None of this is shared with the training code."""

from functools import cache
from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

import skycage
from skycage.model.puzzle import filled_cells
from skycage.model.rim_clue import rim_cell
from skycage.render.fonts import font_file
from skycage.render.scene import Scene


@cache
def made(kind, size, seed=1, **options):
    return next(skycage.generate(kind, size, "easy", seed=seed, **options))


def drawn(puzzle, width=700, grid=None):
    image = Image.open(BytesIO(skycage.draw(puzzle, "png", grid=grid)))
    return image.resize((width, width * image.height // image.width), Image.LANCZOS)


def saved(image, file_format="PNG", **options):
    file = BytesIO()
    image.save(file, file_format, **options)
    return file.getvalue()


def on_page(*images, columns=1, gap=90):
    """The pictures in rows on white paper, below a heading."""
    step = max(image.width for image in images) + gap
    rows = -(-len(images) // columns)
    page = Image.new("RGB", (gap + columns * step, 2 * gap + rows * step), "white")
    write(page, (page.width / 2, gap / 2), "Friday", 28)
    for place, image in enumerate(images):
        page.paste(image, (gap + place % columns * step, 3 * gap // 2 + place // columns * step))
    return page


def write(image, middle, text, size, colour="black"):
    ImageDraw.Draw(image).text(middle, text, colour, ImageFont.load_default(size), "mm")


def photographed(page, degrees=8):
    """The page curved, tilted and seen from one side, in dim and uneven light."""
    pixels = np.asarray(page)
    sag = (0.02 * page.height * np.linspace(-1, 1, page.width) ** 2).astype(int)
    curved = Image.fromarray(np.stack([np.roll(pixels[:, x], s, 0) for x, s in enumerate(sag)], 1))
    tilted = curved.rotate(degrees, Image.BICUBIC, expand=True, fillcolor="#543")
    slant = (1.05, 0.04, -30, 0.03, 1.05, -30, 0.1 / tilted.width, 0)
    seen = tilted.transform(tilted.size, Image.PERSPECTIVE, slant, Image.BICUBIC, fillcolor="#543")
    light = np.linspace(0.35, 0.7, seen.width)[:, None] * (1, 0.9, 0.7)
    lit = np.asarray(seen.filter(ImageFilter.GaussianBlur(1.1))) * light + 15
    noisy = lit + np.random.default_rng(1).normal(0, 3, lit.shape)
    return Image.fromarray(noisy.clip(0, 255).astype(np.uint8))


def as_tiles(puzzle, rim_distance=1.0, entries=None, cell=80):
    """An app's Towers: rounded tiles with gaps between, and the player's digits in green."""
    image = Image.new("RGB", ((puzzle.size + 6) * cell,) * 2, "#f4f0ff")

    def tile(row, column, digit, colour="#222"):
        x, y = (column + 3.5) * cell, (row + 3.5) * cell
        box = x - 0.38 * cell, y - 0.38 * cell, x + 0.38 * cell, y + 0.38 * cell
        ImageDraw.Draw(image).rounded_rectangle(box, 9, "#c9c0f0")
        write(image, (x, y), str(digit or ""), cell // 2, colour)

    givens, entries = filled_cells(puzzle.givens), entries or {}
    for place in np.ndindex(puzzle.size, puzzle.size):
        tile(
            *place, givens.get(place) or entries.get(place), "#222" if place in givens else "green"
        )
    for clue in puzzle.rim_clues:
        place, first = np.array([rim_cell(puzzle.size, clue.side, clue.line), clue.cells[0]])
        tile(*(first + rim_distance * (place - first)), clue.target)
    return image


def with_line_labels(puzzle, cell=110):
    """Towers as on skycage's page, with small labels such as r1 and c1 beyond the rim clues."""
    image = Image.new("RGB", ((puzzle.size + 3) * cell,) * 2, "#f4f3ef")

    def point(row, column):
        return (column + 1.5) * cell, (row + 1.5) * cell

    for row, column in np.ndindex(puzzle.size, puzzle.size):
        corners = point(row, column), point(row + 1, column + 1)
        ImageDraw.Draw(image).rectangle(corners, "white", "#888", 2)
    for line in range(puzzle.size):
        write(image, point(-0.8, line + 0.5), f"c{line + 1}", cell // 5, "#445")
        write(image, point(line + 0.5, -0.8), f"r{line + 1}", cell // 5, "#445")
    for clue in puzzle.rim_clues:
        place, first = np.array([rim_cell(puzzle.size, clue.side, clue.line), clue.cells[0]])
        write(image, point(*(first + 0.5 + 0.85 * (place - first))), str(clue.target), cell // 2)
    return image


def as_outlines(puzzle, cell=90):
    """An app's Calcudoku: a dark theme, with a dashed line just inside each cage."""
    image = Image.new("RGB", ((puzzle.size + 1) * cell,) * 2, "#181c24")
    pen, cage_of = ImageDraw.Draw(image), puzzle.cage_of()
    for (row, column), cage in cage_of.items():
        x, y = (column + 1) * cell, (row + 1) * cell
        pen.rectangle((x - cell / 2, y - cell / 2, x + cell / 2, y + cell / 2), outline="#556")
        for down, across in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            if cage_of.get((row + down, column + across)) != cage:
                for start in np.arange(-0.42, 0.42, 0.12) * cell:
                    ends = [(0.43 * cell, along) for along in (start, start + 6)]
                    points = [
                        (x + o * across + a * down, y + o * down + a * across) for o, a in ends
                    ]
                    pen.line(points, "#dde", 2)
        if (row, column) == cage.cells[0]:
            label = cage.label.translate(str.maketrans("−×÷", "-x/"))
            pen.text((x - 0.36 * cell, y - 0.38 * cell), label, "#fd8", ImageFont.load_default(21))
    return image


def sudoku():
    digits = [[(3 * r + r // 3 + c) % 9 + 1 for c in range(9)] for r in range(9)]
    givens = [
        [d if (r * c + d) % 3 == 0 else None for c, d in enumerate(row)]
        for r, row in enumerate(digits)
    ]
    return on_page(drawn(skycage.Puzzle(9, givens=givens, boxes=(3, 3))))


def unstamped(file):
    """A file of ours as another program would have made it, so that its pixels are read."""
    if file.startswith(b"%PDF"):
        return file.replace(b"skycage1.", b"somebody.")
    return saved(Image.open(BytesIO(file)))


def as_spreadsheet(puzzle, width=110, height=40):
    """A Calcudoku in wide cells, whose clues are not stretched with them."""
    image = Image.new("RGB", (width * puzzle.size + 60, height * puzzle.size + 60), "white")
    pen, cage_of = ImageDraw.Draw(image), puzzle.cage_of()
    for (row, column), cage in cage_of.items():
        x, y = 30 + column * width, 30 + row * height
        pen.rectangle((x, y, x + width, y + height), outline="#bbb")
        if (row, column) == cage.cells[0]:
            pen.text((x + 6, y + 2), cage.label, "black", ImageFont.truetype(font_file(False), 16))
    for first, (row, column) in Scene(puzzle).walls:
        x, y = 30 + column * width, 30 + row * height
        pen.line((x, y, *((x, y + height) if first[0] == row else (x + width, y))), "black", 3)
    return image
