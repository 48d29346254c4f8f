"""The arguments that a line of towers cannot meet its clues, and how they are said."""

from collections import defaultdict
from typing import NamedTuple

from skycage.model import Cell, RimClue
from skycage.reasoning.phrasing import cell_span
from skycage.text.messages import Argument, Message, Series, either, listing, noted


class Tower(NamedTuple):
    """A tower that is known by its `height`, by the `cells` in one of which it stands, or both.

    `least` is what the height of the tower in one cell comes to at least, if that needs saying.
    """

    height: int | None
    cells: tuple[Cell, ...] = ()
    least: int | None = None

    def words(self) -> Argument:
        if self.height is not None and self.cells:
            return Message("seen.tower_in", height=self.height, cells=either(self.cells))
        if self.height is not None:
            return Message("seen.tower", height=self.height)
        if self.least is not None and not self.cells[1:]:
            return Message("seen.tall_cell", cell=self.cells[0], height=self.least)
        if not self.cells[1:]:
            return self.cells[0]
        (first_row, first_column), (last_row, last_column) = self.cells[0], self.cells[-1]
        is_span = abs(last_row - first_row + last_column - first_column) == len(self.cells) - 1 > 1
        cells = cell_span(self.cells) if is_span else Series("slashes", self.cells)
        return Message("seen.one_of", cells=cells)


class Forward(NamedTuple):
    """A height that a count relies on being near the clue: in one of `places`, before `behind`.

    `hidden` are the heights that it keeps from being seen, if that is what matters.
    """

    height: int
    places: tuple[Cell, ...]
    behind: Tower
    hidden: tuple[int, ...] = ()

    def words(self) -> Message:
        height, cells, hidden = self.height, either(self.places), listing(self.hidden)
        if not self.places[2:] and self.hidden:
            return Message("seen.would_be_hiding", height=height, cells=cells, hidden=hidden)
        if not self.places[2:]:
            return Message("seen.would_be_in", height=height, cells=cells)
        if self.hidden:
            return Message("seen.would_hide", height=height, hidden=hidden)
        return Message("seen.in_front", height=height, tower=self.behind.words())


class Miscount(NamedTuple):
    """A clue would see at least these towers, which is too much, or at most these, too little."""

    clue: RimClue
    towers: tuple[Tower, ...]
    amount: int
    is_excess: bool
    # For a shortfall: empty cells before the tallest tower that cannot top those before them.
    too_low: tuple[Cell, ...] = ()
    forward: tuple[Forward, ...] = ()

    def words(self) -> Message:
        clue, towers = self.clue, listing(tower.words() for tower in self.towers)
        if clue.sums:
            id = "seen.too_much" if self.is_excess else "seen.too_little"
            count = Message(id, clue=clue, towers=towers, amount=self.amount)
        else:
            id = "seen.too_many" if self.is_excess else "seen.too_few"
            count = Message(id, clue=clue, towers=towers)
        hidden = Message("seen.too_low", cells=listing(self.too_low)) if self.too_low else None
        return Series(
            "consequences", [*(link.words() for link in self.forward), noted(count, hidden)]
        )

    def length(self) -> int:
        return 1

    def located(self) -> set[int]:
        """The heights whose places the argument turns on."""
        standing = {tower.height for tower in self.towers if tower.cells}
        return {h for h in standing if h is not None} | {link.height for link in self.forward}


class Cases(NamedTuple):
    """Each place for a digit, or each digit for a cell, fails. There may be none at all."""

    digit: int | None
    cell: Cell | None
    branches: tuple[tuple[Cell, int, "Refutation"], ...]

    def words(self) -> Message:
        if len(self.branches) == 1:
            cell, digit, onward = self.branches[0]
            id = "seen.forced_digit" if self.cell else "seen.forced_place"
            return Message(id, cell=cell, digit=digit, fault=onward.words())
        alike: dict[Message, list[tuple[Cell, int]]] = defaultdict(list)
        for cell, digit, onward in self.branches:
            fault = onward.words()
            fault = Message("seen.bracketed", fault=fault) if onward.length() > 2 else fault
            alike[fault].append((cell, digit))
        told = []
        for fault, choices in alike.items():
            cells, digits = (either(dict.fromkeys(part)) for part in zip(*choices, strict=True))
            told.append(Message("seen.case", cells=cells, digits=digits, fault=fault))
        cases = Series("semicolons", told)
        if self.cell and told:
            return Message("seen.every_digit", cell=self.cell, cases=cases)
        if self.cell:
            return Message("seen.no_digit", cell=self.cell)
        assert self.digit is not None
        if told:
            return Message("seen.every_place", digit=self.digit, cases=cases)
        return Message("seen.no_place", digit=self.digit)

    def length(self) -> int:
        return 1 + sum(onward.length() for _, _, onward in self.branches)

    def located(self) -> set[int]:
        own = set() if self.digit is None else {self.digit}
        return own.union(*(onward.located() for _, _, onward in self.branches))


Refutation = Miscount | Cases
