"""What lies round a grid and is no part of it: headings, prose, frames, buttons, other grids."""

from string import ascii_lowercase, ascii_uppercase

from training import fonts
from training.geometry import outline, rectangle
from training.sheet import Pen, Sheet, Type

WORDS = [
    "Puzzle",
    "Easy",
    "Hard",
    "Level",
    "No.",
    "#",
    "Time",
    "00:",
    "©",
    "Solution",
    "6x6",
    "+ - x ÷",
]


def surround(sheet: Sheet) -> None:
    random, size = sheet.random, sheet.size
    has_rim = any(not (0 <= r < size and 0 <= c < size) for r, c in sheet.digits)
    clear = 1.02 if has_rim else 0.08
    if sheet.chance(0.25):
        _other_background(sheet, clear + random.uniform(0, 0.6) ** 2)
    if not has_rim and sheet.chance(0.06):
        _coordinates(sheet)
        return
    if sheet.chance(0.15):
        gap = clear + random.uniform(0, 1)
        sheet.shape(rectangle(-gap, -gap, size + gap, size + gap), None, _any_pen(sheet))
    for edge, outwards in ((0, -1), (size, 1)):
        start = edge + outwards * (clear + random.uniform(0, 0.6))
        if sheet.chance(0.45):
            _prose(sheet, start, outwards)
        elif sheet.chance(0.2):
            _buttons(sheet, start, outwards)
        if sheet.chance(0.12):
            _neighbouring_grid(sheet, edge + outwards * (clear + random.uniform(0.2, 1)), outwards)


def _any_pen(sheet: Sheet) -> Pen:
    return Pen(sheet.ink(), sheet.random.uniform(0.01, 0.07))


def _other_background(sheet: Sheet, gap: float) -> None:
    colour, far = sheet.ink(0.5) if sheet.chance(0.6) else sheet.tint(), sheet.size + gap
    for band in ((-2, -2, 99, -gap), (-2, far, 99, 99), (-2, -2, -gap, 99), (far, -2, 99, 99)):
        if sheet.chance(0.85):
            sheet.shape(rectangle(*band), colour)


def _coordinates(sheet: Sheet) -> None:
    style = Type(fonts.printed_font(sheet.random), sheet.random.uniform(0.22, 0.5), sheet.ink())
    for line in range(sheet.size):
        sheet.centred(ascii_uppercase[line], line + 0.5, -0.4, style)
        sheet.digits[line, -1] = sheet.centred(str(line + 1), -0.4, line + 0.5, style)


def _prose(sheet: Sheet, y: float, outwards: int) -> None:
    random = sheet.random
    style = Type(fonts.printed_font(random), random.triangular(0.1, 0.55, 0.15), sheet.ink())
    for line in range(random.choice([1, 1, 2, 3])):
        words = [
            random.choice(WORDS) + random.choice(["", " "]) + str(random.randrange(200))
            if sheet.chance(0.35)
            else "".join(random.choices(ascii_lowercase, k=random.randint(2, 8))).title()
            for _ in range(random.randint(1, 4))
        ]
        middle = y + outwards * style.height * (0.7 + 1.7 * line)
        sheet.text(" ".join(words), random.uniform(-1.5, sheet.size - 1), middle, style)


def _buttons(sheet: Sheet, y: float, outwards: int) -> None:
    random = sheet.random
    pitch, left = random.uniform(0.5, 1.6), random.uniform(-0.5, 0.5)
    fill, pen, radius = sheet.tint(0.7), _any_pen(sheet), random.uniform(0, 0.4)
    top = y if outwards > 0 else y - pitch
    for number in range(round(sheet.size / pitch)):
        corners = outline([(0, number)], 0.07, radius)
        sheet.shape([(left + pitch * x, top + pitch * down) for x, down in corners], fill, pen)


def _neighbouring_grid(sheet: Sheet, x: float, outwards: int) -> None:
    pen, top = _any_pen(sheet), sheet.random.uniform(-1, 1) * sheet.chance(0.5)
    for row in range(sheet.size):
        left, right = sorted([x, x + outwards])
        sheet.shape(rectangle(left, top + row, right, top + row + 1), None, pen)
