"""Drawing a Towers puzzle, or a Sudoku, which the reader has to tell from one."""

from skycage.model import Cell
from training import fonts, grids
from training.geometry import outline, rectangle
from training.play import highlight_cells, play
from training.sheet import Colour, Pen, Sheet, Type, mixed


def draw_towers(sheet: Sheet) -> None:
    random = sheet.random
    pen = Pen(
        mixed(sheet.ink(0.25), sheet.paper, random.uniform(0, 0.85) ** 2),
        random.uniform(0.008, 0.045),
    )
    style = Type(
        fonts.printed_font(random),
        max(random.triangular(0.12, 0.66, 0.36), 8 / sheet.cell_pixels),
        sheet.ink(0.3),
    )
    if sheet.chance(0.2):  # a simple program does not centre its digits
        room = max(0, 0.38 - style.height / 2)
        sheet.digit_shift = random.uniform(-room, room / 3), random.uniform(-room, room / 3)
    if sheet.chance(0.42):
        rim_style = _tiles(sheet, pen, style)
    else:
        rim_style = _ruled(sheet, pen, style)
        if sheet.chance(0.2):
            _solid_towers(sheet, pen, style)
            _draw_rim(sheet, style, random.uniform(0.45, 0.65))
            return
    if rim_style:
        _draw_rim(sheet, rim_style, 0.5)
    else:
        _draw_bare_rim(sheet, style)
    play(sheet, style, 0)


def draw_sudoku(sheet: Sheet) -> None:
    random = sheet.random
    height, width = random.choice([(2, 2), (2, 3), (3, 3), (3, 3)])
    boxes: dict[Cell, list[Cell]] = {}
    for r, c in sheet.cells:
        boxes.setdefault((r // height, c // width), []).append((r, c))
    grids.record_walls(sheet, list(boxes.values()))
    heavy = Pen(sheet.ink(0.2), random.uniform(0.03, 0.09))
    highlight_cells(sheet)
    grids.rule(sheet, grids.lighter_pen(sheet, heavy))
    for box in boxes.values():
        sheet.shape(outline(box), None, heavy)
    play(sheet, Type(fonts.printed_font(random), 0.5, sheet.ink()), 0)


def _rim(sheet: Sheet) -> list[tuple[Cell, Cell]]:
    """Each place for a rim clue, and the step from there to the grid."""
    size = sheet.size
    sides = [((-1, i), (1, 0)) for i in range(size)] + [((size, i), (-1, 0)) for i in range(size)]
    return sides + [(place[::-1], step[::-1]) for place, step in sides]


# Each style draws the grid. If that includes boxes for the rim clues, it returns their type.


def _ruled(sheet: Sheet, pen: Pen, style: Type) -> Type | None:
    is_boxed = sheet.chance(0.3)
    if sheet.chance(0.3):
        sheet.shape(rectangle(0, 0, sheet.size, sheet.size), sheet.tint())
    if is_boxed and sheet.chance(0.6):
        style = _fill_rim(sheet, style, 0, 0, None)
    highlight_cells(sheet)
    grids.rule(
        sheet, pen._replace(dash=grids.dash(sheet) if sheet.chance(0.15) else None), is_boxed
    )
    if is_boxed and sheet.chance(0.6):
        sheet.shape(rectangle(-1, -1, sheet.size + 1, sheet.size + 1), None, pen)
    grids.frame(
        sheet, pen if sheet.chance(0.4) else Pen(sheet.ink(0.2), sheet.random.uniform(0.03, 0.1))
    )
    return style if is_boxed else None


def _tiles(sheet: Sheet, pen: Pen, style: Type) -> Type | None:
    uniform = sheet.random.uniform
    inset, radius = uniform(0.12, 0.42) ** 2, uniform(0.05, 0.3) * sheet.chance(0.5)
    edge = pen if sheet.chance(0.55) else None
    if edge is None or sheet.chance(0.3):
        grids.ground(sheet)
    if sheet.chance(0.25):
        sheet.shape(outline(sheet.cells, -uniform(0, 0.2), radius), None, pen)
    coloured, is_bevelled = sheet.random.choice([0, 0.1, 0.1, 1]), sheet.chance(0.15)
    for cell in sheet.cells:
        corners = outline([cell], inset, radius)
        sheet.shape(corners, sheet.tint() if sheet.chance(coloured) else sheet.paper, edge)
        if is_bevelled:
            sheet.line(
                corners[len(corners) // 4 : 3 * len(corners) // 4 + 1], pen._replace(width=0.045)
            )
    sheet.walls, sheet.border_inset = None, inset
    return _fill_rim(sheet, style, inset, radius, edge) if sheet.chance(0.45) else None


def _fill_rim(sheet: Sheet, style: Type, inset: float, radius: float, pen: Pen | None) -> Type:
    fill = sheet.tint(0.6)
    if sheet.chance(0.3):
        fill, style = sheet.ink(0.8), style._replace(colour=sheet.paper)
    if sheet.chance(0.25):
        inset, radius = 0.14, 0.36
    is_pointing = inset > 0.08 and sheet.chance(0.3)
    for (r, c), (down, across) in _rim(sheet):
        sheet.shape(outline([(r, c)], inset, radius), fill, pen)
        if is_pointing:
            tip = c + 0.5 + 0.55 * across, r + 0.5 + 0.55 * down
            _draw_arrow(sheet, tip, (across, down), 0.3, "head", fill)
    return style._replace(height=min(style.height, 0.8 - 2 * inset))


def _draw_bare_rim(sheet: Sheet, style: Type) -> None:
    uniform = sheet.random.uniform
    behind = sheet.image.getpixel(sheet.pixel(0.5, -0.5))
    if abs(sum(behind) - sum(style.colour)) < 200:
        style = style._replace(colour=(0, 0, 0) if sum(behind) > 380 else (255, 255, 255))
    if sheet.chance(0.25):
        style = style._replace(height=min(style.height, 0.42))
        length = uniform(0.15, 0.5)
        distance = min(length + style.height / 2 + uniform(0.03, 0.15), 0.92)
        _draw_rim(sheet, style, distance, length)
    else:
        distance = 0.5 if sheet.chance(0.3) else min(style.height / 2 + uniform(0.04, 0.6), 0.9)
        _draw_rim(sheet, style, distance)


def _draw_rim(sheet: Sheet, style: Type, distance: float, arrow_length: float = 0) -> None:
    random = sheet.random
    share = random.choice([0.4, 0.6, 0.8, 1])
    arrow = random.choice(["block", "head", "line", "chevron"])
    colour = mixed(style.colour, sheet.paper, random.uniform(0, 0.7))
    sideways, along = (random.gauss(0, 0.03) + at * (distance == 0.5) for at in sheet.digit_shift)
    for (r, c), (down, across) in _rim(sheet):
        x, y = c + 0.5 + across / 2, r + 0.5 + down / 2  # on the grid's edge
        if sheet.chance(share):
            if arrow_length:
                _draw_arrow(sheet, (x, y), (across, down), arrow_length, arrow, colour)
            own = style._replace(colour=mixed(style.colour, sheet.paper, 0.55 * sheet.chance(0.05)))
            x, y = x - across * distance + sideways, y - down * distance + along
            sheet.digits[r, c] = sheet.centred(sheet.digit(), x, y, own, 0.75)


def _draw_arrow(
    sheet: Sheet, tip: tuple[float, float], step: Cell, length: float, kind: str, colour: Colour
) -> None:
    def placed(*points: tuple[float, float]) -> list[tuple[float, float]]:
        """From distances behind the tip and beside it, in lengths of the arrow."""
        (x, y), (dx, dy) = tip, step
        return [(x - length * (b * dx + s * dy), y - length * (b * dy + s * dx)) for b, s in points]

    pen = Pen(colour, 0.025)
    if kind == "block":
        side = [(0.55, 0.45), (0.55, 0.2), (1, 0.2)]
        corners = placed((0.1, 0), *side, *((back, -beside) for back, beside in side[::-1]))
        sheet.shape(corners, mixed(colour, sheet.paper, 0.5), pen._replace(width=0.012))
    elif kind == "head":
        sheet.shape(placed((0.25, 0), (0.85, 0.4), (0.85, -0.4)), colour)
    else:
        sheet.line(placed((0.55, 0.3), (0.2, 0), (0.55, -0.3)), pen)
        sheet.line(placed((0.2, 0), (1, 0)), pen if kind == "line" else None)


def _solid_towers(sheet: Sheet, pen: Pen, style: Type) -> None:
    """Each digit stands on top of a block, which leans up and to the right by its height."""
    share, entry = sheet.random.choice([0.15, 0.5, 1]), sheet.ink(1)
    lean_x, lean_y = sheet.random.uniform(0.08, 0.16), sheet.random.uniform(0.15, 0.27)
    for r, c in sorted(sheet.cells, key=lambda cell: (cell[0], -cell[1])):
        if sheet.chance(share):
            height = sheet.random.uniform(0.1, 1)
            base = outline([(r, c)])
            roof = [(x + lean_x * height, y - lean_y * height) for x, y in base]
            for face in (
                [base[0], roof[0], roof[3], base[3]],
                [base[3], roof[3], roof[2], base[2]],
                roof,
            ):
                sheet.shape(face, sheet.paper, pen._replace(width=0.012))
            own = style._replace(colour=entry) if sheet.chance(0.7) else style
            sheet.digits[r, c] = sheet.centred(
                sheet.digit(), roof[0][0] + 0.5, roof[0][1] + 0.5, own
            )
    sheet.walls = None
