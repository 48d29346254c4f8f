"""Making puzzles."""

import secrets
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from functools import partial
from itertools import islice

from skycage import parallel
from skycage.deadline import Deadline
from skycage.errors import PuzzleError
from skycage.generator.making import Mapper, Order, distinct, fingerprint, make
from skycage.generator.recipe import Recipe, level_range
from skycage.model import Puzzle
from skycage.model.values import whole_number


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
) -> Generator[Puzzle, None, None]:
    """`count` different puzzles with one solution each, made as they are asked for.

    `level` may be a range such as "easy-hard", whose levels take turns. `timeout` is for each
    puzzle. `jobs` processes share the work, or an `executor` of that many workers. `after` are
    the puzzles that the same call has already given. Raises ExhaustedError if puzzles run out.
    """
    blank = Puzzle(size, digits=digits, parks=parks, sums=sums, diagonals=diagonals, boxes=boxes)
    levels = level_range(level, blank.size)
    recipe = Recipe(kind, blank, levels, operators, hidden, cage_sizes, rim, givens).checked()
    if min(whole_number(count, "the count"), whole_number(jobs, "jobs")) < 0:
        raise PuzzleError("the count and the jobs cannot be negative")
    Deadline(timeout)
    seed = secrets.randbelow(10**9) if seed is None else whole_number(seed, "the seed")
    return _stream(Order(recipe, seed, steps, timeout), count, jobs, executor, after)


def _stream(
    order: Order, count: int, jobs: int, executor: Executor | None, after: Iterable[Puzzle]
) -> Generator[Puzzle, None, None]:
    seen, last = set(), None
    for last in after:
        seen.add(fingerprint(last))
    first = 0 if last is None else _index_after(order, last)
    workers = jobs or parallel.core_count()
    with ExitStack() as stack:
        mapper: Mapper = map
        if executor or workers > 1:
            executor = executor or stack.enter_context(parallel.local_processes(workers))
            mapper = partial(parallel.ordered_map, executor=executor, workers=workers)
        yield from islice(
            distinct(order, mapper, seen, first), min(max(0, count - len(seen)), 2**62)
        )


def _index_after(order: Order, last: Puzzle) -> int:
    index = last.meta.get("index")
    made = make(order, index) if isinstance(index, int) else None
    if not made or made[0] != last or made[0].meta.keys() != last.meta.keys():
        raise PuzzleError("the puzzles so far were made with another seed or other options")
    return int(last.meta["index"]) + 1
