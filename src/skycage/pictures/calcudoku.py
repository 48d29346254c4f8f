"""From the contents of a grid with cages to a puzzle."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from skycage.english import cell_name, cell_names
from skycage.model import Cage, Cell, Clue, Puzzle
from skycage.model.arithmetic import makes
from skycage.model.puzzle import as_rows, filled_cells
from skycage.pictures.cages import NO_CLUE_COST, Partition, Partitioner, Shape
from skycage.pictures.choosing import MOST_COST, RIVAL, Choice, Chooser, Option, Slot
from skycage.pictures.contents import ILLEGIBLE, Contents
from skycage.pictures.digits import given_slots, printed_cells, rim_fields, rim_slots, with_entries
from skycage.pictures.results import Doubt, PictureReading

LOST_SIGN_COST = 4.0  # for a sign that was not seen at all, where the other clues have one
RARE_SIGN_COST = 2.0  # for a sign on one cell
CLEAR_WALL = 2.0  # overruling a sight with these odds, or more, is reported
APART = "with a wall between them, but it is unclear"
TOGETHER = "as in one cage, but there may be a wall"


def read_calcudoku(contents: Contents) -> PictureReading:
    chooser = Chooser()
    usual = _Calcudoku(contents, chooser, range(1, contents.size + 1))
    reading = usual.read()
    if reading.status != "unique" and "0" in usual.printed_targets:
        from_zero = _Calcudoku(contents, chooser, range(contents.size)).read()
        if from_zero.status == "unique":
            doubt = Doubt(
                f"the digits were taken to be 0 to {contents.size - 1}, to make the puzzle work"
            )
            return from_zero._replace(doubts=(doubt, *from_zero.doubts))
    return reading


class _Calcudoku:
    def __init__(self, contents: Contents, chooser: Chooser, digits: range) -> None:
        self.contents, self.chooser, self.digits = contents, chooser, digits
        self.texts = {cell: costs for cell, costs in contents.clues.items() if costs}
        likeliest = [min(costs, key=costs.__getitem__) for costs in self.texts.values()]
        self.printed_targets = {text.strip("+*?") for text in likeliest}
        self.has_signs = sum(not text.isdigit() for text in likeliest) > len(likeliest) / 4
        printed = printed_cells(contents)
        # Where some digits are clearly handwritten, the rest are just neater.
        self.printed = printed if len(printed) > 3 * len(contents.handwritten) else []
        self.slot = cache(self._slot)

    def read(self) -> PictureReading:
        partitions = Partitioner(
            self.contents.wall_odds, self._clue_odds(), self._clue_cost
        ).likeliest()
        (partition, choice), *rivals = self._solved(partitions)
        doubts = self._wall_doubts(partition, [partitions[0], *(rival for rival, _ in rivals)])
        choice, more_doubts = self._completed(choice)
        givens = filled_cells(choice.puzzle.givens)
        entered = [c for c in self.printed if c not in givens and partition.cages.get((c,), c)]
        puzzle, entry_doubts = with_entries(choice.puzzle, self.contents, entered)
        doubts += [*choice.doubts(), *more_doubts, *entry_doubts]
        return PictureReading(puzzle, choice.result.status, tuple(doubts))

    def _clue_odds(self) -> dict[Cell, float]:
        """A clue is likelier to be there if it can be read."""
        odds = dict(self.contents.clue_odds)
        for cell, costs in self.contents.clues.items():
            odds[cell] += 1 - min([*costs.values(), 5])
        return odds

    def _solved(self, partitions: Sequence[Partition]) -> list[tuple[Partition, Choice]]:
        """The best partition with its choice of clues, and then any that work nearly as well."""

        def cost(pair: tuple[Partition, Choice]) -> float:
            partition, choice = pair
            return partition.cost + choice.cost - sum(s.choices[0].cost for s in choice.slots)

        tried: list[tuple[Partition, Choice]] = []
        for partition in partitions:
            if partition.cost < min(
                [*(cost(pair) + RIVAL for pair in tried), partitions[0].cost + MOST_COST]
            ):
                tried.append((partition, self.chooser.as_read(self._slots(partition), self._built)))
        for index, (partition, choice) in enumerate(tried):
            if partition.cost < min(map(cost, tried)):
                tried[index] = partition, self.chooser.mended(choice, self._built)
        tried.sort(key=cost)
        return [pair for pair in tried if cost(pair) < cost(tried[0]) + RIVAL]

    def _slots(self, partition: Partition) -> list[Slot]:
        slots = [self.slot(shape, head) for shape, head in partition.cages.items() if head]
        alone = [shape[0] for shape, head in partition.cages.items() if not head and not shape[1:]]
        return slots + given_slots(
            self.contents, [c for c in alone if c in self.printed], self.digits
        )

    def _built(self, clues: list[Clue]) -> Puzzle:
        """A cage of one cell, in a cell that has a cage already, is a given."""
        size = self.contents.size
        cages, givens, caged = [], dict[Cell, int](), set[Cell]()
        for clue in clues:
            if isinstance(clue, Cage) and clue.cells[0] in caged:
                givens |= {clue.cells[0]: clue.target} if clue.target in self.digits else {}
            elif isinstance(clue, Cage):
                cages.append(clue)
                caged.update(clue.cells)
        cages.sort(key=lambda cage: cage.cells)
        puzzle = Puzzle(size, cages=cages, digits=self.digits, givens=as_rows(size, givens))
        return (
            puzzle.replace(**rim_fields(size, clues))
            if len(clues) > len(cages) + len(givens)
            else puzzle
        )

    def _clue_cost(self, shape: Shape, head: Cell | None) -> float:
        if head is None:  # some publishers print the clue of a single cell as a large digit
            return 0 if len(shape) == 1 and shape[0] in self.printed else NO_CLUE_COST
        option = self.slot(shape, head).choices[0]
        return option.cost if option.is_possible else option.cost + MOST_COST

    def _slot(self, shape: Shape, head: Cell) -> Slot:
        costs: dict[tuple[str, int], float] = {}
        for text, cost in self.texts.get(head, {}).items():
            for op, extra in self._operators(text.strip("0123456789"), len(shape)):
                clue = op, int(text.strip("+-*/?"))
                costs[clue] = min(cost + extra, costs.get(clue, 2 * ILLEGIBLE))
        options = [
            Option(
                costs[op, target],
                Cage(op, target, shape),
                _can_make(op, target, len(shape), self.digits),
            )
            for op, target in sorted(costs, key=costs.__getitem__)[:24]
        ]
        return Slot(
            f"the clue in {cell_name(head)}", shape, options or [Option(NO_CLUE_COST, None)]
        )

    def _operators(self, sign: str, cell_count: int) -> Iterator[tuple[str, float]]:
        """What a printed sign, or the lack of one, may stand for, and at what cost."""
        if cell_count == 1:
            yield "=", RARE_SIGN_COST * bool(sign)
        elif sign:
            yield sign, 0
        elif self.has_signs:
            yield "?", LOST_SIGN_COST - 1
            yield from ((op, LOST_SIGN_COST) for op in "+*-/")
        else:
            yield "?", 0

    def _completed(self, choice: Choice) -> tuple[Choice, list[Doubt]]:
        """Rim clues and large digits belong to a Calcudoku only if its cages need them."""
        rim = [slot for slot in rim_slots(self.contents) if slot.options[0].clue]
        if len(rim) >= (1 if choice.result.status == "multiple" else self.contents.size + 1):
            with_rim = self._extended(choice, rim)
            choice = with_rim if with_rim.result.solution else choice
        if choice.result.status != "multiple":
            return choice, []
        spare = [cell for cell in self.printed if all(s.cells != (cell,) for s in choice.slots)]
        if 0 < len(spare) <= len(self.contents.cells) / 2:
            given = self._extended(choice, given_slots(self.contents, spare, self.digits))
            if given.result.status == "unique":
                text = "the large digits were taken as givens, since the cages need them"
                return given, [Doubt(text, tuple(spare))]
        return choice, []

    def _extended(self, choice: Choice, slots: list[Slot]) -> Choice:
        options = [*choice.options, *(slot.choices[0] for slot in slots)]
        return self.chooser.tried([*choice.slots, *slots], options, self._built)

    def _wall_doubts(self, chosen: Partition, rivals: list[Partition]) -> list[Doubt]:
        odds = self.contents.wall_odds
        walls = chosen.walls(odds)
        unsure = {e for e in odds if (odds[e] > 0) != (e in walls) and abs(odds[e]) > CLEAR_WALL}
        for rival in rivals:
            unsure |= walls ^ rival.walls(odds)
        doubts = [
            Doubt(
                f"{cell_names(edge)} were read {APART if edge in walls else TOGETHER}",
                edge,
            )
            for edge in sorted(unsure)
        ]
        for shape, head in chosen.cages.items():
            if head is None and self._clue_cost(shape, head):
                doubts.append(
                    Doubt(f"no clue was found for the cage at {cell_name(shape[0])}", shape)
                )
            for cell in shape:
                if cell != head and self.contents.clue_odds[cell] > CLEAR_WALL and head:
                    doubts.append(
                        Doubt(f"what looks like a clue in {cell_name(cell)} was left out", (cell,))
                    )
        return doubts


@lru_cache(maxsize=4096)
def _can_make(op: str, target: int, count: int, digits: range) -> bool:
    """Whether `count` digits might make the target. This is quick, and errs towards yes."""
    if count <= 2:
        pairs = ([a, b][:count] for a in digits for b in digits if a < b or count == 1)
        return any(makes(op, target, pair) for pair in pairs)
    if op == "?":
        return any(_can_make(hidden, target, count, digits) for hidden in "+*")
    if op == "+":
        return count * digits[0] < target < count * digits[-1]
    if op == "*":
        return _is_product(target, count, digits)
    return target <= digits[-1]


@lru_cache(maxsize=4096)
def _is_product(target: int, count: int, digits: range) -> bool:
    if count == 1 or target == 0:
        return target in digits
    return any(
        d and target % d == 0 and _is_product(target // d, count - 1, digits) for d in digits
    )
