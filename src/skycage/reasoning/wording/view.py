"""The reader's grid just before a step, in words."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from skycage.english import cell_name, listing
from skycage.model import OPERATORS, Cage, Cell, Clue
from skycage.reasoning.deduction import Deduction
from skycage.reasoning.reasoner import Reasoner

MAX_FILLINGS = 100_000
Filling = tuple[int, ...]


def either(words: Iterable[object]) -> str:
    return listing(words, "or")


def sentence(text: str) -> str:
    """A capital, unless it would change a cell's name, and a full stop."""
    is_cell = text[0] == "r" and text[1].isdigit()
    return f"{text if is_cell else text[0].upper() + text[1:]}."


def term(number: int) -> str:
    """A number as it stands in a sum or a product."""
    return f"({number})" if number < 0 else str(number)


def in_order(fillings: Iterable[Sequence[int]]) -> str:
    return either(f"({', '.join(map(str, filling))})" for filling in fillings)


def combination(clue: Clue, digits: Sequence[int]) -> str:
    """Digits with the arithmetic that makes the target, such as `2×6`."""
    if isinstance(clue, Cage):
        for op in "+*-/" if clue.op == "?" else clue.op:
            if op in "+*-/" and Cage(op, clue.target, clue.cells).holds(digits):
                ordered = sorted(digits, reverse=op in "-/")
                if op in "-/" and (min(digits) <= 0 or clue.target < 0):
                    break  # the largest may not be the one that leads
                return OPERATORS[op].join(map(term, ordered))
    return "{" + ", ".join(map(str, sorted(digits))) + "}"


def combinations(clue: Clue, fillings: Iterable[Filling]) -> str:
    multisets = sorted({tuple(sorted(filling)) for filling in fillings})
    return either(combination(clue, digits) for digits in multisets)


class View:
    """Cells are numbered as in deductions, but digits are the puzzle's own."""

    def __init__(self, reasoner: Reasoner) -> None:
        self.reasoner = reasoner
        self.pencil = reasoner.pencil
        self.clues = reasoner.finder.clues
        self.size = reasoner.puzzle.size
        self.digits = reasoner.puzzle.digits
        self.houses = reasoner.puzzle.houses

    def position(self, cell: int) -> Cell:
        return divmod(cell, self.size)

    def numbers(self, positions: Iterable[Cell]) -> list[int]:
        return [row * self.size + column for row, column in positions]

    def name(self, cell: int) -> str:
        return cell_name(self.position(cell))

    def names(self, cells: Iterable[int], conjunction: str = "and") -> str:
        return listing(map(self.name, cells), conjunction)

    def house_name(self, house: int) -> str:
        return self.houses[house].name

    def digits_in(self, mask: int) -> list[int]:
        return [digit for rank, digit in enumerate(self.digits) if mask >> rank & 1]

    def candidates(self, cell: int) -> list[int]:
        return self.digits_in(self.pencil.mask(cell))

    def choices(self, cell: int) -> str:
        """A cell's candidates, such as `1/3/4`."""
        return "/".join(map(str, self.candidates(cell)))

    def is_placed(self, cell: int) -> bool:
        return self.pencil.is_placed(cell)

    def clue(self, number: int) -> Clue:
        return self.clues.members[number][0]

    def cells(self, clue: int) -> list[int]:
        return self.numbers(self.clue(clue).cells)

    def cells_of(self, deduction: Deduction) -> set[int]:
        pairs = (*deduction.reads, *deduction.removals, *deduction.placements)
        return {cell for cell, _ in pairs}.union(*map(self.cells, deduction.clues))

    def fillings(self, clue: int, limit: int = MAX_FILLINGS) -> list[Filling]:
        """None at all if there are more than the limit."""
        for tried in sorted({min(limit, 2048), limit}):
            if (found := self.clues.fillings(clue, tried)) is not None:
                return [tuple(self.digits[rank] for rank in filling) for filling in found]
        return []

    def lost(self, deduction: Deduction) -> dict[int, list[int]]:
        """The digits that each cell loses, to a placement as well."""
        masks: dict[int, int] = defaultdict(int)
        for cell, mask in deduction.removals:
            masks[cell] |= mask
        for cell, rank in deduction.placements:
            masks[cell] = self.pencil.mask(cell) & ~(1 << rank)
        return {cell: self.digits_in(mask) for cell, mask in masks.items()}

    def placed(self, placements: Sequence[tuple[int, int]]) -> str:
        return listing(f"{self.name(cell)} is {self.digits[rank]}" for cell, rank in placements)

    def outcome(self, deduction: Deduction, as_losses: bool = False) -> str:
        """What a step finds, each cell by what it keeps or what it loses, whichever is shorter."""
        groups: dict[str, list[int]] = defaultdict(list)
        placed = dict(deduction.placements)
        for cell, lost in sorted(self.lost(deduction).items()):
            if cell not in placed:
                kept = [digit for digit in self.candidates(cell) if digit not in lost]
                by_loss = as_losses or len(lost) < len(kept) - 1 or not kept
                groups[
                    f"cannot be {either(lost)}" if by_loss else f"can only be {either(kept)}"
                ].append(cell)
        parts = [self.placed(deduction.placements)] if placed else []
        parts += [f"{self.names(cells)} {finding}" for finding, cells in groups.items()]
        return ", and ".join(parts) if len(parts) < 3 else "; ".join(parts)
