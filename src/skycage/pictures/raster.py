"""The few operations on pixels that the reader needs, in NumPy alone.

A point is (x, y), and the pixel in row 0 and column 0 covers the square from (0, 0) to (1, 1).
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

LONGEST_SIDE = 2600  # a larger picture is reduced: its clues are still clear, and it is read sooner
_GREY_WEIGHTS = np.array([0.3, 0.5, 0.2], np.float32)
TINY = 1e-3  # keeps a divisor from 0
MOST_SOFTENING = 0.25  # a pixel's share of each neighbour, in the usual binomial blur
SPARSE = 1.1  # samples this many pixels apart need the image softened first
LAST_PIXEL = 1.01  # how far inside the image a sample stays, so that it has a neighbour


def grey(colours: Array) -> Array:
    return np.asarray(colours.astype(np.float32, copy=False) @ _GREY_WEIGHTS)


def reduced(image: Array, factor: int) -> Array:
    """The mean of each square of `factor` by `factor` pixels."""
    height, width = (length // factor * factor for length in image.shape[:2])
    rows = image[0:height:factor, :width].astype(np.float32)
    if factor == 1:
        return rows
    for start in range(1, factor):
        rows += image[start:height:factor, :width]
    squares = rows[:, ::factor].copy()
    for start in range(1, factor):
        squares += rows[:, start::factor]
    return squares / np.float32(factor**2)


def window_mean(image: Array, radius: int, axis: int) -> Array:
    """The mean of the pixels within `radius` along one axis. The edge pixels repeat outwards."""
    length, span = image.shape[axis], 2 * radius + 1
    padded = image.take(np.arange(-radius - 1, length + radius), axis, mode="clip")
    sums = np.cumsum(padded, axis, dtype=np.float32).swapaxes(0, axis)
    return np.asarray((sums[span:] - sums[:-span]).swapaxes(0, axis) / np.float32(span))


def box_blur(image: Array, radius: int) -> Array:
    return window_mean(window_mean(image, radius, 0), radius, 1)


def dilated(image: Array, radius: int, axis: int) -> Array:
    """The largest of the pixels within `radius` along one axis."""
    largest = image.swapaxes(0, axis).copy(order="K")
    for _ in range(radius):
        pairs = np.maximum(largest[1:], largest[:-1])
        largest[-1], largest[:-1] = pairs[-1], pairs
        np.maximum(largest[1:], pairs, out=largest[1:])
    return largest.swapaxes(0, axis)


def softened(image: Array, share: float = MOST_SOFTENING) -> Array:
    """Each pixel mixed with this share of the pixel on either side, along both axes."""
    for axis in (0, 1):
        sharp = image.swapaxes(0, axis)
        flow = np.float32(share) * (sharp[1:] - sharp[:-1])
        soft = sharp.copy(order="K")
        soft[:-1] += flow
        soft[1:] -= flow
        image = soft.swapaxes(0, axis)
    return image


def gradients(image: Array) -> tuple[Array, Array]:
    """How fast a grey image changes along x and along y."""
    along_y, along_x = np.gradient(image)
    return along_x, along_y


def sampled(image: Array, points: Array, spacing: float = 1) -> Array:
    """The image at these points, by bilinear interpolation. The edge pixels repeat outwards.

    The image is first smoothed to suit the `spacing` of the points, or thin lines would fall
    between them.
    """
    factor = max(1, min(int(spacing), min(image.shape[:2]) // 2))
    x, y = points[..., 0], points[..., 1]
    top, bottom = _span(y, image.shape[0], 2 * factor)
    left, right = _span(x, image.shape[1], 2 * factor)
    part = reduced(image[top:bottom, left:right], factor)
    if spacing > SPARSE * factor:
        part = softened(part, min(MOST_SOFTENING, (1 - factor / spacing) / 2))
    return _interpolated(part, (x - left) / factor - 0.5, (y - top) / factor - 0.5)


def _span(places: Array, length: int, slack: int) -> tuple[int, int]:
    """The pixels that hold these places, with some slack, and never fewer than the slack."""
    start = min(max(int(places.min()) - slack, 0), length - slack)
    return start, min(max(int(places.max()) + slack, start + slack), length)


def _interpolated(image: Array, x: Array, y: Array) -> Array:
    height, width = image.shape[:2]
    x = x.astype(np.float32, copy=False).clip(0, width - LAST_PIXEL)
    y = y.astype(np.float32, copy=False).clip(0, height - LAST_PIXEL)
    left, top = np.floor(x), np.floor(y)
    across, down = x - left, y - top
    if image.ndim == 3:
        across, down = across[..., None], down[..., None]
    pixels = image.reshape(height * width, *image.shape[2:])
    index = top.astype(np.intp) * width + left.astype(np.intp)
    upper, lower = pixels.take(index, 0), pixels.take(index + width, 0)
    upper += across * (pixels.take(index + 1, 0) - upper)
    lower += across * (pixels.take(index + width + 1, 0) - lower)
    return np.asarray(upper + down * (lower - upper))
