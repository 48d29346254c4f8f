"""The lines and backgrounds that all kinds of grid share."""

from skycage.model import Cell
from training.geometry import neighbours, rectangle
from training.sheet import Colour, Pen, Sheet, mixed


def record_walls(sheet: Sheet, regions: list[list[Cell]]) -> None:
    sheet.walls = {
        (min(cell, other), max(cell, other))
        for region in regions
        for cell in region
        for other in neighbours(cell)
        if other not in region
    }


def dash(sheet: Sheet) -> tuple[float, float]:
    length = sheet.random.uniform(0.01, 0.12)
    return length, max(length * sheet.random.uniform(0.5, 1.2), 2.5 / sheet.cell_pixels)


def lighter_pen(sheet: Sheet, heavy: Pen) -> Pen | None:
    """A pen for the lines within cages: thinner than the walls' pen, or paler, or none at all."""
    uniform = sheet.random.uniform
    if sheet.chance(0.06):
        return None
    width = max(min(heavy.width * uniform(0.1, 0.55), 0.03), 0.6 / sheet.cell_pixels)
    is_thinner = round(heavy.width * sheet.cell_pixels) >= 2 * max(
        1, round(width * sheet.cell_pixels)
    )
    paleness = 0 if is_thinner and sheet.chance(0.45) else uniform(0.1 if is_thinner else 0.5, 0.9)
    colour = mixed(sheet.ink(1) if sheet.chance(0.1) else heavy.colour, sheet.paper, paleness)
    return Pen(colour, width, dash(sheet) if sheet.chance(0.17) else None)


def rule(sheet: Sheet, pen: Pen | None, beyond: float = 0) -> None:
    for at in range(sheet.size + 1):
        sheet.line([(at, -beyond), (at, sheet.size + beyond)], pen)
        sheet.line([(-beyond, at), (sheet.size + beyond, at)], pen)


def frame(sheet: Sheet, pen: Pen) -> None:
    extra = sheet.random.uniform(0, 0.07) * sheet.chance(0.4)
    start, end = -extra / 2, sheet.size + extra / 2
    sheet.shape(rectangle(start, start, end, end), None, Pen(pen.colour, pen.width + extra))


def ground(sheet: Sheet) -> Colour:
    """Paint what shows between tiles, in a colour that differs from the paper."""
    colour = mixed(sheet.paper, sheet.ink(0.5), sheet.random.uniform(0.1, 1))
    if sheet.chance(0.4):  # tinted tiles on the paper, and not the other way round
        colour, sheet.paper = sheet.paper, mixed(sheet.paper, colour, 0.15)
        sheet.paper = mixed(sheet.paper, sheet.ink(0.7), 0.1)
    reach = sheet.random.choice([0.05, 0.15, 2])
    sheet.shape(rectangle(-reach, -reach, sheet.size + reach, sheet.size + reach), colour)
    return colour
