"""What a scanner reports: where a technique applies, and what follows from it."""


class Deduction:
    """It follows from the houses, its `clues`, and the candidates that are missing in `reads`.

    `size` is the number of combinations, parts or links that a reader has to consider.
    """

    def __init__(self, technique: str, cost: int, size: int) -> None:
        self.technique = technique
        self.cost = cost
        self.size = size
        # Where it applies: numbers of clues and houses, cells, and a mask of digits.
        self.clues: list[int] = []
        self.houses: tuple[int, ...] = ()
        self.cells: tuple[int, ...] = ()
        self.digits = 0
        # The (cell, rank) candidates along an either-or chain.
        self.links: tuple[tuple[int, int], ...] = ()
        # Pairs of a cell and a mask: the digits that it looks at, and those that it rules out.
        self.reads: list[tuple[int, int]] = []
        self.removals: list[tuple[int, int]] = []
        # Pairs of a cell and a rank.
        self.placements: list[tuple[int, int]] = []
        # The indexes of the earlier deductions that removed what is missing in `reads`.
        self.needs: set[int] = set()
        # For a trial: the deductions from the supposition to the contradiction.
        self.trial_steps: list[Deduction] = []
        # A technique in plain Python has its `Finding` ready, which the scanners never look into.
        self.finding: object = None
