"""Making puzzles.

A recipe says what is wanted. The generator picks a random solution, writes a draft (a trial puzzle)
for it, and changes the draft until the judge finds that it has the level wanted.
"""

import secrets
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from functools import partial
from itertools import islice

from skycage import parallel
from skycage.deadline import Deadline
from skycage.errors import PuzzleError
from skycage.generator.fingerprint import SPLITS, Split
from skycage.generator.recipe import Recipe, level_range
from skycage.generator.resuming import made_so_far
from skycage.generator.series import Mapper, Series, without_repeats
from skycage.model import Puzzle
from skycage.model.values import whole_number
from skycage.process_pool import ProcessPool
from skycage.safe_text import short_repr


def generate(
    kind: str,
    size: int = 6,
    level: str | None = None,
    count: int = 1,
    seed: int | None = None,
    *,
    operators: str = "+-*/",
    hidden: bool = False,
    cage_sizes: tuple[int, int] | None = None,
    rim: str = "any",
    givens: bool = True,
    digits: Sequence[int] = (),
    parks: int = 0,
    sums: bool = False,
    diagonals: bool = False,
    boxes: tuple[int, int] | None = None,
    steps: bool = False,
    timeout: float | None = None,
    jobs: int = 1,
    executor: Executor | None = None,
    after: Iterable[Puzzle] = (),
    distinct: bool = False,
    any_operator: bool = False,
    split: Split | None = None,
) -> Generator[Puzzle, None, None]:
    """`count` different puzzles with one solution each, made as they are asked for.

    `level` may be a range such as "easy-hard", whose levels take turns. `timeout` is for each
    puzzle. `jobs` processes share the work, or an `executor` of that many workers. `after` are
    the puzzles that the same call has already given. The two splits share no fingerprint.
    Raises ExhaustedError if puzzles run out.
    """
    blank = Puzzle(size, digits=digits, parks=parks, sums=sums, diagonals=diagonals, boxes=boxes)
    blank = blank.replace(distinct=distinct, any_operator=any_operator)
    levels = level_range(level, blank.size)
    recipe = Recipe(kind, blank, levels, operators, hidden, cage_sizes, rim, givens).checked()
    count, jobs = whole_number(count, "the count"), whole_number(jobs, "jobs")
    if min(count, jobs) < 0:
        raise PuzzleError("the count and the jobs cannot be negative")
    if split is not None and split not in SPLITS:
        raise PuzzleError(f"the split is train or test, not {short_repr(split)}")
    timeout = Deadline(timeout).timeout
    seed = secrets.randbelow(10**9) if seed is None else whole_number(seed, "the seed")
    return _stream(Series(recipe, seed, steps, timeout, split), count, jobs, executor, after)


def _stream(
    series: Series, count: int, jobs: int, executor: Executor | None, after: Iterable[Puzzle]
) -> Generator[Puzzle, None, None]:
    seen, first = made_so_far(series, after)
    workers = jobs or parallel.core_count()
    with ExitStack() as stack:
        mapper: Mapper = map
        if executor or workers > 1:
            executor = executor or stack.enter_context(ProcessPool(workers))
            mapper = partial(parallel.ordered_map, executor=executor, workers=workers)
        remaining = min(max(0, count - len(seen)), 2**62)  # islice takes no larger integers
        yield from islice(without_repeats(series, mapper, seen, first), remaining)
