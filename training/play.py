"""What a player adds to a grid: digits, pencil marks, handwriting and highlights."""

from math import ceil, sqrt

from skycage.model import Cell
from training import fonts
from training.geometry import outline
from training.handwriting import Hand
from training.sheet import Pen, Sheet, Type, mixed


def highlight_cells(sheet: Sheet, inset: float = 0) -> None:
    if sheet.chance(0.65):
        return
    r, c = sheet.random.choice(sheet.cells)
    if sheet.chance(0.3):
        colour = sheet.tint(0.3)
        for cell in sheet.cells:
            if cell[0] == r or cell[1] == c:
                sheet.shape(outline([cell], inset), colour)
    if sheet.chance(0.1):
        sheet.shape([(c, r), (c + 0.5, r), (c, r + 0.5)], sheet.tint(0.6))
    elif sheet.chance(0.25):
        ring = outline([(r, c)], inset + sheet.random.uniform(0.02, 0.06))
        sheet.shape(ring, None, Pen(sheet.ink(1), sheet.random.uniform(0.02, 0.05)))
    else:
        for cell in [(r, c), *sheet.random.sample(sheet.cells, sheet.random.choice([0, 0, 1, 3]))]:
            sheet.shape(outline([cell], inset), sheet.tint(0.75))


def play(sheet: Sheet, printed: Type, clue_depth: float) -> None:
    """Fill some cells. The cage clues, if any, take the top `clue_depth` of a cell."""
    random = sheet.random
    if sheet.chance(0.35 if clue_depth else 0.1):
        return
    share = random.choice([0.1, 0.3, 0.5, 1])
    font = printed.font if sheet.chance(0.7) else fonts.printed_font(random)
    height = random.uniform(max(0.27, 1.4 * printed.height * bool(clue_depth)), 0.6)
    if not clue_depth and sheet.chance(0.5):
        height = printed.height
    styles = [Type(font, height, colour) for colour in (printed.colour, sheet.ink(0.8))]
    middle = random.uniform(0.47, 0.55)
    middle = min(
        max(middle, clue_depth + height / 2 - random.uniform(-0.12, 0.05)), 0.93 - height / 2
    )
    centre = 0.5 + (random.uniform(-0.03, 0.1) if sheet.chance(0.3) else 0)
    centre, middle = centre + sheet.digit_shift[0], middle + sheet.digit_shift[1]
    hand = Hand(sheet) if sheet.chance(0.16) and sheet.digit_shift == (0, 0) else None
    marks = _Marks(sheet, font, clue_depth, hand) if sheet.chance(0.45) and height > 0.27 else None
    for r, c in sheet.cells:
        if not sheet.chance(share):
            if marks and sheet.chance(marks.share):
                marks.draw((r, c))
        elif hand and (clue_depth or sheet.chance(0.8)):
            x, y = c + random.gauss(0.52, 0.06), r + random.gauss(0.58, 0.05)
            sheet.handwriting[r, c] = hand.write(sheet.digit(), x, y, random.uniform(0.35, 0.6))
        else:
            style = random.choice(styles)
            sheet.digits[r, c] = sheet.centred(sheet.digit(), c + centre, r + middle, style)


class _Marks:
    """Pencil marks: each in its own place, or packed into rows."""

    def __init__(self, sheet: Sheet, font: str, clue_depth: float, hand: Hand | None) -> None:
        random = sheet.random
        self.sheet, self.hand = sheet, hand
        self.share, self.fullness = random.choice([0.2, 0.6, 1]), random.choice([0.3, 0.5, 0.9])
        self.count = min(sheet.largest_digit, 12)
        self.columns = ceil(sqrt(self.count)) + random.choice([0, 1, 2]) * bool(clue_depth)
        self.top = clue_depth + random.uniform(0.03, 0.1)
        self.row_height = min((0.94 - self.top) / ceil(self.count / self.columns), 0.32)
        height = min(self.row_height * random.uniform(0.55, 0.85), 0.21)
        self.style = Type(font, height, mixed(sheet.ink(0.5), sheet.paper, random.uniform(0, 0.4)))
        self.is_placed = sheet.chance(0.5 if clue_depth else 0.7)
        self.separator = random.choice(["", "", " ", " ", ",", "|"])
        self.is_centred, self.drop = sheet.chance(0.5), random.choice([0, 0.5, 1])

    def draw(self, cell: Cell) -> None:
        sheet, (r, c) = self.sheet, cell
        digits = [digit for digit in range(1, self.count + 1) if sheet.chance(self.fullness)]
        if self.is_placed or self.hand:
            for digit in digits:
                row, column = divmod(digit - 1, self.columns)
                x = c + 0.08 + 0.84 * (column + 0.5) / self.columns
                y = r + self.top + (row + 0.5) * self.row_height
                if self.hand:
                    self.hand.write(str(digit), x, y, self.style.height)
                else:
                    sheet.centred(str(digit), x, y, self.style, 0.8 / self.columns)
            return
        rows = [digits[at : at + self.columns] for at in range(0, len(digits), self.columns)]
        top = self.top + self.drop * (0.94 - self.top - len(rows) * self.row_height)
        for number, row_digits in enumerate(rows):
            text = self.separator.join(map(str, row_digits))
            width = min(sheet.width_of(text, self.style), 0.8)
            x = c + (0.5 if self.is_centred else 0.1 + width / 2)
            sheet.centred(text, x, r + top + (number + 0.5) * self.row_height, self.style, 0.8)
