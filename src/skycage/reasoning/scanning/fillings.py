"""The ways in which each cage can still be filled, kept up to date with the pencil."""

from array import array
from random import Random

from skycage.kernel import bits, buffers
from skycage.reasoning.scanning.clue_index import ClueIndex

MAX_FILLINGS = 2048
UNLISTED = -1
# A clue with more candidates than this, beyond one for each cell, is not worth trying to list.
MAX_SPARE_CANDIDATES = 80
# The places of a clue in one line are a mask, so a longer clue is treated as lying in no line.
MAX_PLACES = 30
# Combinations are counted up to this, which is more than any reader would bear.
MAX_COUNTED = 64
Snapshot = tuple[int, list[int]]


class Fillings:
    """A filling gives each cell of a clue a digit. A combination is its digits in any order.

    Each clue has a block of `pool`, in which a filling is its digits and then a hash of its
    combination, called its key. The fillings that the pencil still allows come first in the block
    (a sparse set), so restoring `counts` revives the others.
    """

    def __init__(self, clues: ClueIndex) -> None:
        self.clues = clues
        self.pencil = self.clues.pencil
        self.board = self.clues.board
        self.pool = buffers.integers(4096)
        self.top = 0
        rng = Random(0)
        # A random number for each digit. A key is their sum, so the order does not matter.
        self.keys = array("i", [rng.getrandbits(25) for _ in range(self.board.size)])
        self.seen_keys = buffers.integers(MAX_COUNTED)
        self.seen_count = 0
        self.allocate(0)

    def allocate(self, count: int) -> None:
        # For each clue: where its block starts, and its numbers of live fillings and combinations.
        self.starts = buffers.integers(count)
        self.counts = buffers.integers(count)
        self.combinations = buffers.integers(count)
        # The pencil's clock when the clue was last refreshed.
        self.stamps = buffers.integers(count)
        # Listing is tried again only when the clue's spare candidates have fallen to this.
        self.ceilings = buffers.integers(count)
        # For each clue and line, the mask of the clue's places that lie in the line.
        self.inside = buffers.integers(2 * self.board.size * count)
        # For each cell of each clue, the digits that it has in some live filling.
        self.used = buffers.integers(len(self.board.scope))

    def load(self) -> None:
        clues, lines = self.clues, 2 * self.board.size
        if clues.cage_count > len(self.starts) or len(self.used) < len(self.board.scope):
            self.allocate(2 * clues.cage_count)
        self.top = 0
        for clue in range(clues.cage_count):
            self.counts[clue], self.stamps[clue] = UNLISTED, 0
            self.ceilings[clue] = MAX_SPARE_CANDIDATES
            for line in range(lines):
                self.inside[clue * lines + line] = 0
            for place in range(clues.length(clue) if clues.length(clue) <= MAX_PLACES else 0):
                cell = clues.cell(clue, place)
                self.inside[clue * lines + self.board.row_of[cell]] |= 1 << place
                self.inside[clue * lines + self.board.column_of[cell]] |= 1 << place

    def places(self, clue: int, line: int) -> int:
        return self.inside[clue * 2 * self.board.size + line]

    def start(self, clue: int, index: int) -> int:
        """The offset in `pool` of one of a clue's fillings."""
        return self.starts[clue] + index * (self.clues.length(clue) + 1)

    def digits_at(self, filling: int, places: int) -> int:
        """The mask of the digits that the filling at this offset has at these places."""
        digits = 0
        while places:
            digits |= 1 << self.pool[filling + bits.lowest(places)]
            places &= places - 1
        return digits

    def refresh(self, clue: int) -> int:
        """Bring a clue up to date. Returns its number of live fillings, or UNLISTED if too many."""
        stamp = self.clues.last_change(clue)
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
        if choices <= self.ceilings[clue]:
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
        """Move dead fillings behind the live ones, and sum up the live ones."""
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
        """Count the different keys noted since `seen_count` was set to 0."""
        if self.seen_count < MAX_COUNTED:
            self.seen_keys[self.seen_count] = key
            index = 0
            while self.seen_keys[index] != key:
                index += 1
            self.seen_count += index == self.seen_count

    def snapshot(self) -> Snapshot:
        return self.top, [self.counts[clue] for clue in range(self.clues.cage_count)]

    def restore(self, snapshot: Snapshot) -> None:
        self.top, counts = snapshot
        for clue in range(self.clues.cage_count):
            if self.counts[clue] != counts[clue]:
                self.counts[clue], self.stamps[clue] = counts[clue], 0
