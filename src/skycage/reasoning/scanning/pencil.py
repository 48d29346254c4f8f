"""A player's grid: the digits placed, the candidates left, and the step behind each change."""

from skycage.kernel import bits, buffers
from skycage.kernel.board import Board
from skycage.reasoning.scanning.deduction import Deduction

# In place of the index of a deduction, for what was there from the start.
GIVEN = -1
Snapshot = tuple[int, list[int]]


class Pencil:
    """Placing a digit rubs it out of its peers, as a player does without calling it a step."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.size = board.size
        self.cell_count = cells = self.board.cell_count
        self.full = board.full
        # For each cell: its candidates, whether it is filled, and by which of the `steps`.
        self.masks = buffers.integers(cells)
        self.placed = buffers.integers(cells)
        self.placer = buffers.integers(cells)
        # For each cell, the digits that a placed digit rules out. The player can see that these
        # are gone, so they rest on the placement even if another step removed them first.
        self.blocked = buffers.integers(cells)
        # For each cell and digit: the step that blocked it, and the step that first removed it.
        self.blocker = buffers.integers(cells * self.size)
        self.remover = buffers.integers(cells * self.size)
        # The clock ticks at every change, and each cell is stamped with the time of its last one.
        self.stamps = buffers.integers(cells)
        self.steps: list[Deduction] = []
        self.clock = self.empty_count = 0

    def clear(self) -> None:
        self.steps = []
        self.clock = 1
        self.empty_count = self.cell_count
        for cell in range(self.cell_count):
            self.masks[cell], self.stamps[cell] = self.full, 1
            self.placed[cell] = self.blocked[cell] = 0

    def remove(self, cell: int, digits: int, step: int) -> None:
        digits &= self.masks[cell]
        if digits:
            self.masks[cell] ^= digits
            self.clock += 1
            self.stamps[cell] = self.clock
        while digits:
            self.remover[cell * self.size + bits.lowest(digits)] = step
            digits &= digits - 1

    def block(self, cell: int, digits: int, step: int) -> None:
        self.remove(cell, digits, step)
        digits &= ~self.blocked[cell]
        self.blocked[cell] |= digits
        while digits:
            self.blocker[cell * self.size + bits.lowest(digits)] = step
            digits &= digits - 1

    def place(self, cell: int, digit: int, step: int) -> None:
        self.empty_count -= 1 - self.placed[cell]
        self.placed[cell], self.placer[cell] = 1, step
        self.clock += 1
        self.stamps[cell] = self.clock
        self.block(cell, self.full ^ (1 << digit), step)
        for index in range(self.board.peer_start[cell], self.board.peer_start[cell + 1]):
            self.block(self.board.peers[index], 1 << digit, step)

    def trace(self, deduction: Deduction) -> None:
        """Fill in a deduction's `needs`: the steps that removed what it reads as missing."""
        for cell, digits in deduction.reads:
            missing = digits & ~self.masks[cell]
            if missing and self.placed[cell] and self.masks[cell]:
                missing = 0
                if self.placer[cell] >= 0:
                    deduction.needs.add(self.placer[cell])
            while missing:
                digit = bits.lowest(missing)
                missing &= missing - 1
                slot = cell * self.size + digit
                step = self.blocker[slot] if self.blocked[cell] >> digit & 1 else self.remover[slot]
                if step >= 0:
                    deduction.needs.add(step)

    def apply(self, deduction: Deduction) -> None:
        step = len(self.steps)
        self.steps.append(deduction)
        for cell, digits in deduction.removals:
            self.remove(cell, digits, step)
        for cell, digit in deduction.placements:
            self.place(cell, digit, step)

    def mask(self, cell: int) -> int:
        return self.masks[cell]

    def is_placed(self, cell: int) -> bool:
        return self.placed[cell] != 0

    def contents(self) -> tuple[list[int], list[int]]:
        """Every cell's mask, and the cells that are filled."""
        masks = [self.masks[cell] for cell in range(self.cell_count)]
        return masks, [cell for cell in range(self.cell_count) if self.placed[cell]]

    def snapshot(self) -> Snapshot:
        """The number of steps, and each cell's `blocked`, mask and `placed` packed in a number."""
        cells = [
            bits.wide(self.blocked[cell]) << 32
            | bits.wide(self.masks[cell] << 1 | self.placed[cell])
            for cell in range(self.cell_count)
        ]
        return len(self.steps), cells

    def restore(self, snapshot: Snapshot) -> None:
        step_count, cells = snapshot
        del self.steps[step_count:]
        self.clock += 1
        for cell in range(self.cell_count):
            packed = cells[cell]
            mask, placed = packed >> 1 & bits.wide(self.full), packed & 1
            if mask != self.masks[cell] or placed != self.placed[cell]:
                self.empty_count += self.placed[cell] - placed
                self.masks[cell], self.placed[cell] = mask, placed
                self.stamps[cell] = self.clock
            self.blocked[cell] = packed >> 32
