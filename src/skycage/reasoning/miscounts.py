"""The arguments that a line of towers cannot meet its clues, and how they are said."""

from collections import defaultdict
from typing import NamedTuple

from skycage.model import Cell, RimClue
from skycage.reasoning.facts import cell_span
from skycage.text.english import cell_name, cell_names, either, listing


class Tower(NamedTuple):
    """A tower that is known by its `height`, by the `cells` in one of which it stands, or both.

    `least` is what the height of the tower in one cell comes to at least, if that needs saying.
    """

    height: int | None
    cells: tuple[Cell, ...] = ()
    least: int | None = None

    def words(self) -> str:
        if self.height is not None:
            places = f" (in {cell_names(self.cells, 'or')})" if self.cells else ""
            return f"the {self.height}{places}"
        if not self.cells[1:]:
            least = "" if self.least is None else f" (at least {self.least})"
            return cell_name(self.cells[0]) + least
        (first_row, first_column), (last_row, last_column) = self.cells[0], self.cells[-1]
        if abs(last_row - first_row + last_column - first_column) == len(self.cells) - 1 > 1:
            return f"one of {cell_span(self.cells)}"
        return f"one of {'/'.join(map(cell_name, self.cells))}"


class Forward(NamedTuple):
    """A height that a count relies on being near the clue: in one of `places`, before `behind`.

    `hidden` are the heights that it keeps from being seen, if that is what matters.
    """

    height: int
    places: tuple[Cell, ...]
    behind: Tower
    hidden: tuple[int, ...] = ()

    def words(self) -> str:
        hidden = f"the {listing(self.hidden)}" if self.hidden else ""
        if not self.places[2:]:
            places = cell_names(self.places, "or")
            return f"the {self.height} would be in {places}" + f", hiding {hidden}" * bool(hidden)
        if hidden:
            return f"the {self.height} would hide {hidden}"
        return f"the {self.height} would be in front of {self.behind.words()}"


class Miscount(NamedTuple):
    """A clue would see at least these towers, which is too much, or at most these, too little."""

    clue: RimClue
    towers: tuple[Tower, ...]
    amount: int
    is_excess: bool
    # For a shortfall: empty cells before the tallest tower that cannot top those before them.
    too_low: tuple[Cell, ...] = ()
    forward: tuple[Forward, ...] = ()

    def words(self) -> str:
        towers = listing(tower.words() for tower in self.towers)
        total = f", a total of at {'least' if self.is_excess else 'most'} {self.amount}"
        sees = "would see" if self.is_excess else "could see only"
        hidden = f" ({cell_names(self.too_low)} being too low to show)" if self.too_low else ""
        count = f"{self.clue.name} {sees} {towers}{total if self.clue.sums else ''}{hidden}"
        return ", and ".join([*(link.words() for link in self.forward), count])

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

    def words(self) -> str:
        if not self.branches:
            empty = f"{cell_name(self.cell)} would have no digit" if self.cell else ""
            return empty or f"the {self.digit} would have no place"
        if len(self.branches) == 1:
            cell, digit, onward = self.branches[0]
            forced = (
                f"{cell_name(cell)} would be {digit}"
                if self.cell
                else f"the {digit} would be in {cell_name(cell)}"
            )
            return f"{forced}, and then {onward.words()}"
        alike: dict[str, list[tuple[Cell, int]]] = defaultdict(list)
        for cell, digit, onward in self.branches:
            words = f"({onward.words()})" if onward.length() > 2 else onward.words()
            alike[words].append((cell, digit))
        cases = []
        for words, choices in alike.items():
            cells, digits = (dict.fromkeys(column) for column in zip(*choices, strict=True))
            cases.append(f"if {cell_names(cells, 'or')} were {either(digits)}, {words}")
        subject = (
            f"digit for {cell_name(self.cell)}" if self.cell else f"place for the {self.digit}"
        )
        return f"every {subject} fails: {'; '.join(cases)}"

    def length(self) -> int:
        return 1 + sum(onward.length() for _, _, onward in self.branches)

    def located(self) -> set[int]:
        own = set() if self.digit is None else {self.digit}
        return own.union(*(onward.located() for _, _, onward in self.branches))


Refutation = Miscount | Cases
