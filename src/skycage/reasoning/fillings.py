"""The ways in which each cage can still be filled, kept up to date with the pencil."""

from array import array
from random import Random

from skycage.kernel import bits, buffers
from skycage.reasoning.clues import Clues

MAX_FILLINGS = 2048
UNLISTED = -1
Snapshot = tuple[int, list[int]]


class Fillings:
    """A filling is a digit per cell, then a key that all orders of the same digits share.

    A clue's live fillings come first in its block of `pool`, so restoring `counts` revives the
    others. `refresh` also sums them up: `used` has each cell's digits, `combinations` the number
    of different keys. `inside` has, for each clue and line, the clue's places in that line.
    """

    def __init__(self, clues: Clues) -> None:
        self.clues = clues
        self.pencil = self.clues.pencil
        self.board = self.clues.board
        self.pool = buffers.integers(4096)
        self.top = 0
        rng = Random(0)
        self.keys = array("i", [rng.getrandbits(25) for _ in range(self.board.size)])
        self.seen_keys = buffers.integers(64)
        self.seen_count = 0
        self.allocate(0)

    def allocate(self, count: int) -> None:
        self.starts = buffers.integers(count)
        self.counts = buffers.integers(count)
        self.stamps = buffers.integers(count)
        self.ceilings = buffers.integers(count)
        self.combinations = buffers.integers(count)
        self.inside = buffers.integers(2 * self.board.size * count)
        self.used = buffers.integers(len(self.board.scope))

    def load(self) -> None:
        clues, lines = self.clues, 2 * self.board.size
        if clues.sight_start > len(self.starts) or len(self.used) < len(self.board.scope):
            self.allocate(2 * clues.sight_start)
        self.top = 0
        for clue in range(clues.sight_start):
            self.counts[clue], self.stamps[clue] = UNLISTED, 0
            self.ceilings[clue] = 1 << 30
            for line in range(lines):
                self.inside[clue * lines + line] = 0
            for place in range(clues.length(clue) if clues.length(clue) <= 30 else 0):
                self.inside[clue * lines + self.board.row_of[clues.cell(clue, place)]] |= 1 << place
                self.inside[clue * lines + self.board.column_of[clues.cell(clue, place)]] |= (
                    1 << place
                )

    def places(self, clue: int, line: int) -> int:
        return self.inside[clue * 2 * self.board.size + line]

    def start(self, clue: int, index: int) -> int:
        return self.starts[clue] + index * (self.clues.length(clue) + 1)

    def digits_at(self, filling: int, places: int) -> int:
        digits = 0
        while places:
            digits |= 1 << self.pool[filling + bits.lowest(places)]
            places &= places - 1
        return digits

    def refresh(self, clue: int) -> int:
        """Returns the number of live fillings, or UNLISTED while they are too many."""
        stamp = self.clues.stamp(clue)
        if stamp != self.stamps[clue]:
            self.stamps[clue] = stamp
            if self.counts[clue] < 0:
                self.try_listing(clue)
            if self.counts[clue] >= 0:
                self.sift(clue)
        return self.counts[clue]

    def try_listing(self, clue: int) -> None:
        clues = self.clues
        length = clues.length(clue)
        choices = 0
        for place in range(length):
            choices += bits.count(clues.mask(clue, place)) - 1
        if choices <= min(self.ceilings[clue], 80):
            count = clues.list_fillings(clue, MAX_FILLINGS)
            if count < 0:
                self.ceilings[clue] = choices * 7 // 8
            elif self.top + count * (length + 1) > len(self.pool):
                self.pool = buffers.grown(self.pool, self.top + count * (length + 1))
            self.starts[clue], self.counts[clue] = self.top, count
            for filling in range(count):
                key = bits.wide(0)
                for place in range(length):
                    self.pool[self.top + place] = clues.digit(filling, place)
                    key += self.keys[self.pool[self.top + place]]
                self.pool[self.top + length] = key & 0x7FFFFFFF
                self.top += length + 1

    def sift(self, clue: int) -> None:
        length = self.clues.length(clue)
        first = self.board.scope_start[clue]
        for place in range(length):
            self.used[first + place] = 0
        self.seen_count = 0
        filling, end = self.starts[clue], self.start(clue, self.counts[clue])
        while filling < end:
            alive = 1
            for place in range(length):
                alive &= (
                    self.pencil.masks[self.board.scope[first + place]] >> self.pool[filling + place]
                )
            if alive:
                for place in range(length):
                    self.used[first + place] |= 1 << self.pool[filling + place]
                self.note_key(self.pool[filling + length])
                filling += length + 1
            else:
                end -= length + 1
                self.counts[clue] -= 1
                for place in range(length + 1):
                    dead = self.pool[filling + place]
                    self.pool[filling + place] = self.pool[end + place]
                    self.pool[end + place] = dead
        self.combinations[clue] = self.seen_count

    def note_key(self, key: int) -> None:
        """Count different keys in `seen_count`, up to more than any reader would bear."""
        if self.seen_count < 64:
            self.seen_keys[self.seen_count] = key
            index = 0
            while self.seen_keys[index] != key:
                index += 1
            self.seen_count += index == self.seen_count

    def snapshot(self) -> Snapshot:
        return self.top, [self.counts[clue] for clue in range(self.clues.sight_start)]

    def restore(self, snapshot: Snapshot) -> None:
        self.top, counts = snapshot
        for clue in range(self.clues.sight_start):
            if self.counts[clue] != counts[clue]:
                self.counts[clue], self.stamps[clue] = counts[clue], 0
