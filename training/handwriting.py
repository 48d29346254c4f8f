"""Digits as if written with a pen or pencil. The reader learns to notice them, not to read them."""

import numpy as np

from training import fonts
from training.sheet import Label, Pen, Sheet, Type, mixed

# The ways to write each digit. Spaces part the strokes. In a stroke, each two figures are the x and
# y of a point, from 0 to 9.
STROKES = {
    "0": ["501206397994814031"],
    "1": ["5049", "236060 6059", "3250 5059 2989"],
    "2": ["1230708356190919 0999", "12407174381907275899"],
    "3": ["1150816434 3485884918", "1080 8034 3485884918"],
    "4": ["2005 0595 7069", "6006 0696 6069"],
    "5": ["9020 2014 145385884908"],
    "6": ["703216296987642517"],
    "7": ["0090 9039", "0190 9049 2585"],
    "8": ["8140112376885918176381"],
    "9": ["81401123447381 8169", "81401124547381 81875918"],
}


class Hand:
    """One person's writing: a font that imitates it, or wobbly strokes."""

    def __init__(self, sheet: Sheet) -> None:
        random = sheet.random
        self.sheet = sheet
        self.font = fonts.handwritten_font(random) if sheet.chance(0.25) else None
        self.pen = Pen(
            mixed(sheet.ink(0.5), sheet.paper, random.uniform(0, 0.55)), random.uniform(0.015, 0.05)
        )
        self.slant = random.gauss(0.12, 0.15)

    def write(self, text: str, x: float, y: float, height: float) -> Label:
        if self.font:
            return self.sheet.centred(text, x, y, Type(self.font, height, self.pen.colour))
        random = self.sheet.random
        width = min(height * random.uniform(0.45, 0.85), 0.75 / len(text))
        left, slant = x - width * len(text) / 2, self.slant + random.gauss(0, 0.08)
        for place, digit in enumerate(text):
            for stroke in random.choice(STROKES[digit]).split():
                points = (
                    np.array([int(at) + random.gauss(0, 0.5) for at in stroke]).reshape(-1, 2) / 9
                )
                across, down = _rounded(points).T
                down = height * (down - 0.5)
                across = left + width * (place + 0.9 * across) - slant * down
                self.sheet.line(list(zip(across, y + down, strict=True)), self.pen)
        return Label(text, left, y, height, width * len(text))


def _rounded(points: np.ndarray) -> np.ndarray:
    """Chaikin's corner cutting, twice."""
    for _ in range(2):
        cuts = np.stack([3 * points[:-1] + points[1:], points[:-1] + 3 * points[1:]], 1) / 4
        points = np.vstack([points[:1], cuts.reshape(-1, 2), points[-1:]])
    return points
