"""Bit tricks. Compiled modules get the processor's own through bits.pxd."""


def count(mask: int) -> int:
    return mask.bit_count()


def lowest(mask: int) -> int:
    """The index of the lowest set bit; `mask` is not 0."""
    return (mask & -mask).bit_length() - 1


def highest(mask: int) -> int:
    """The index of the highest set bit; `mask` is not 0."""
    return mask.bit_length() - 1


def wide(value: int) -> int:
    """The same number, as 64 unsigned bits when compiled, so that shifting it loses nothing."""
    return value
