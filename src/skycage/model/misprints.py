"""The numbers that a printed number may be a slip for."""

from collections.abc import Iterator

# The distance of a correction that is no small slip.
FAR = 9


def near_numbers(number: int) -> Iterator[tuple[int, int]]:
    """Each with its distance: 1 for off by one, 2 for a wrong or swapped figure, 3 for the rest."""
    yield from ((1, number - 1), (1, number + 1), (2, number - 2), (2, number + 2))
    text = str(number)
    for at in range(len(text) + 1 if number >= 0 and len(text) <= 8 else 0):
        before, here, after = text[:at], text[at : at + 1], text[at + 1 :]
        yield 2, int(before + after[:1] + here + after[1:])
        yield 3, int(before + after or 0)
        for figure in "0123456789":
            yield 2 if here else 3, int(before + figure + after)
            yield 3, int(before + figure + here + after)
